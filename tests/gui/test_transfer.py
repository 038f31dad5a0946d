"""Moving a calibration to a second, simulated instrument, driven from outside the process."""
import tempfile
import unittest
from pathlib import Path

from driver import Vitrain, wait
from routines import choose_standards
from simulated import coal, on_second_instrument, write_scan

STANDARDS = range(0, 40, 4)


def sample(i):
    return coal(10 + i, moisture=2 + i % 3)


class Transfer(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def table(self, name, spectra, bands=range(400, 2400, 25)):
        rows = [["sample", *bands]] + [[key, *(f"{spectrum(nm):.3f}" for nm in bands)] for key, spectrum in spectra]
        (self.folder / name).write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
        return self.folder / name

    def scans(self, name, spectra):
        (self.folder / name).mkdir()
        for key, spectrum in spectra:
            write_scan(self.folder / name / f"{key}.sig", spectrum)
        return self.folder / name

    def test_refusals_then_a_transfer(self):
        training = self.scans("training", [(f"c{i}", sample(i)) for i in range(40)])
        sheet = self.folder / "lab.csv"
        sheet.write_text("sample,ash\n" + "".join(f"c{i},{10 + i + 0.5 * (-1) ** i}\n" for i in range(40)))
        old = self.scans("old", [(f"c{i}", sample(i)) for i in STANDARDS])
        new = [(f"c{i}", on_second_instrument(sample(i))) for i in STANDARDS]
        swapped = [(new[0][0], new[-1][1]), *new[1:-1], (new[-1][0], new[0][1])]
        today = self.scans("today", [("x", on_second_instrument(sample(19)))]) / "x.sig"

        with Vitrain(training, sheet) as app:
            app.act("train")
            app.act("use-in-predict")
            app.wait_for("Held out: RMSE")
            app.act("open")
            app.choose("Open Spectra", today)
            app.wait_for("Predictions · outside: 1")

            app.act("transfer")
            app.wait_for("Suggested Standards")
            choose_standards(app, "Old", old)
            for path, refusal in [(self.table("unpaired.csv", new[1:]), "Only among the old: c0"),
                                  (self.table("short.csv", new, range(400, 1500, 20)), "does not cover"),
                                  (self.scans("swapped", swapped), "“c0” and “c36” seem to be swapped")]:
                choose_standards(app, "New", path)
                app.wait_for(refusal)
                self.assertIsNone(app.find("Disagreement with the Old Instrument"))
            choose_standards(app, "New", self.scans("new", new))
            app.wait_for("Disagreement with the Old Instrument")
            self.assertIsNone(app.find("Version 2"))
            app.press("Use New Version")
            app.wait_for("Version 2")
            app.wait_for("1 result is from another calibration or version")
            app.press("Predict Again")
            app.wait_for("Predictions · ok: 1", exact=True)

            app.act("undo")
            wait(lambda: app.find("Version 2") is None, "the new version to go")
            app.wait_for("Predictions · outside: 1", exact=True)
            for version in "v1", "v2":
                app.wait_for(version, "table cell", exact=True)


if __name__ == "__main__":
    unittest.main()
