"""Works a plot with the real pointer and keys, then exports it and the report."""
import tempfile
from pathlib import Path

from driver import Vitrain, wait, xdotool
from routines import read_pdf


def pdf_text(path):
    wait(path.exists, path.name)
    return read_pdf(path)


def main():
    with Vitrain(size=(1024, 640)) as app, tempfile.TemporaryDirectory() as folder:
        def zoomed():
            return app.find("Reset Zoom", "push button") is not None

        app.act("open-example", "tecator")
        app.act("train")
        app.wait_for("PLS", "label", exact=True)
        left, top, width, height = app.wait_for("Predicted against reference", "image").box()
        x, y = left + width // 2 + 25, top + height // 2

        xdotool("mousemove", x, y, "sleep", 0.2, "click", 4)
        wait(zoomed, "the wheel to zoom")
        xdotool("click", "--repeat", 2, "--delay", 20, 1)
        wait(lambda: not zoomed(), "a double click to reset")
        xdotool("sleep", 0.5, "mousedown", 1, "mousemove", x + 20, y - 20, "mousemove", x + 50, y - 50, "mouseup", 1)
        wait(zoomed, "a box to zoom")
        app.keys("0")
        wait(lambda: not zoomed(), "the key to reset")
        app.keys("plus")
        wait(zoomed, "the key to zoom")

        app.keys("shift+F10")
        xdotool("sleep", 1, "key", "p")
        app.focus("Export Figure")
        app.press("Export…")
        app.choose("Export Plot", Path(folder, "plot.pdf"))
        assert "Reference fat" in pdf_text(Path(folder, "plot.pdf"))

        app.press("Report")
        app.choose("Export Report", Path(folder, "report.pdf"))
        assert "Held-out error by range" in pdf_text(Path(folder, "report.pdf"))


if __name__ == "__main__":
    main()
