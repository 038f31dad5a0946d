"""Finds a wrong lab value in the Suspects view, excludes it, and brings it back."""
from pathlib import Path

from driver import Vitrain, wait

SPOILT = Path(__file__).resolve().parents[1] / "fixtures/lab-values/sent0.csv"


def main():
    with Vitrain(str(SPOILT), size=(1024, 640)) as app:
        app.wait_for("24 samples")
        app.click("Suspects", exact=True)
        app.wait_for("Stands for no data?")
        app.click("MK-001", exact=True)
        app.wait_for("Residual against leverage: ash", "image")
        app.press("Exclude Value…")
        app.wait_for("Exclude ash of “MK-001”?")
        app.focus_dialog()
        app.type("Crucible broke")
        app.keys("Return")
        app.refocus()
        app.wait_for("Excluded: Crucible broke")
        app.click("MK-001", exact=True)
        app.press("Restore Value")
        app.wait_for("Stands for no data?")
        wait(lambda: not app.find("Excluded: Crucible broke"), "the exclusion to go")


if __name__ == "__main__":
    main()
