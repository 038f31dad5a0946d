"""A hard month in a coal lab, driven from outside the process, on simulated files.

The disk fills, work is cancelled and undone, and the program is killed: leaving a `with` block without quit() does so.
"""
import csv
import os
import random
import shutil
import tempfile
import unittest
from pathlib import Path

from driver import PATIENCE, ROOT, Vitrain, await_window, cli, wait
from routines import choose_standards, export_certificate, pick_for_lab, read_study, save_as
from simulated import coal, on_second_instrument, write_batch, write_workbook

STREAMS = "东矿中煤", "西矿末煤", "煤场混煤"
ASH, HEAT = "灰分", "发热量(Q)"
MISTYPED = "西矿末煤11月4日"
DECEMBER = [f"{STREAMS[0]}12月{day}日" for day in range(1, 21)]
CONTROL = "QC"
LAB_ERROR = 0.3
SIZE = 1280, 800


def ash_in_december(batch):
    return 14 + 1.2 * DECEMBER.index(batch)


def december_coal(batch):
    """It is wetter than any that was trained on."""
    return coal(ash_in_december(batch), moisture=7 + DECEMBER.index(batch) % 4)


class HardMonth(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.env = {f"XDG_{name.upper()}_HOME": str(self.folder / name) for name in ("config", "data", "state")}
        shutil.copytree(os.environ["XDG_CONFIG_HOME"], self.folder / "config")
        self.env["TZ"] = "CST-8"
        self.study, self.log = self.folder / "plant.vitrain", self.folder / "data/vitrain/results.vitrain-log"
        self.inbox = self.folder / "december"
        self.inbox.mkdir()
        self.lab = random.Random(1)

    def start(self, *files):
        return Vitrain(*files, size=SIZE, env=self.env)

    def analyse(self, ash):
        return round(self.lab.gauss(ash, LAB_ERROR), 2), round(self.lab.gauss(7600 - 85 * ash, 85 * LAB_ERROR))

    def write_plant(self):
        """A folder of shots for each stream and day of November, and a workbook for each stream."""
        plant = self.folder / "train_data"
        (plant / "labels").mkdir(parents=True)
        for stream in STREAMS:
            rows = [("名称", ASH, HEAT)]
            for day in (f"11月{n}日" for n in range(1, 11)):
                true_ash = self.lab.uniform(10, 45)
                write_batch(plant / "scans" / stream / (stream + day), coal(true_ash, self.lab.uniform(1.5, 2.5)))
                ash, heat = self.analyse(true_ash)
                rows.append((day, round(ash / 10, 3) if stream + day == MISTYPED else ash, heat))
            write_workbook(plant / "labels" / f"{stream}.xlsx", rows)
        return plant

    def measure(self, batch, reflectance=None):
        """The batch appears whole, so that no result is of some of its shots."""
        write_batch(self.folder / batch, reflectance or december_coal(batch))
        (self.folder / batch).rename(self.inbox / batch)

    def logged(self, *filters):
        rows = csv.DictReader(cli("log", self.log, "--standing", *filters).splitlines())
        return [row for row in rows if row["target"] == ASH]

    def await_logged(self, batch):
        return wait(lambda: self.logged("--sample", batch), f"{batch} in the log")[0]

    def await_draft(self, holds, what):
        def is_there():
            return any(holds(read_study(draft)) for draft in self.folder.glob("state/vitrain/drafts/[!.]*.vitrain"))

        wait(is_there, f"a draft with {what}")

    def save(self, app):
        app.act("save")
        app.wait_until_gone(f"• {self.study.name}")

    def drop_the_folder(self, app):
        app.drop(self.write_plant())
        app.wait_for("By name and ID")
        app.press("Join")
        app.wait_for("30 samples · 80 bands")
        app.refocus()
        app.act("undo")
        app.wait_until_gone("30 samples · 80 bands")
        app.act("redo")
        app.wait_for("30 samples · 80 bands")

    def exclude_the_suspect(self, app):
        app.click("Suspects", exact=True)
        app.wait_for("Suspect Lab Values")
        app.click(MISTYPED, exact=True)
        app.press("Exclude Value…")
        app.answer(f"Exclude {ASH} of “{MISTYPED}”?", "Cancel")
        app.press("Exclude Value…")
        app.focus_dialog()
        app.type("Slipped point")
        app.keys("Return")
        app.wait_for("Excluded: Slipped point")
        app.refocus()

    def outlast_a_full_disk(self, app):
        """Autosave says so in each spell of it, and catches up unasked."""
        for change, is_excluded in ("undo", False), ("redo", True):
            with app.disk_full():
                app.act(change)
                app.wait_for("Autosave Does Not Work")
            app.wait_until_gone("Autosave Does Not Work")
            self.await_draft(lambda draft: ("Slipped point" in str(draft["dataset"])) == is_excluded, "that change")

    def find_best(self, app):
        app.show("models")
        app.click(HEAT, "check box", exact=True)
        app.act("find-best")
        app.act("cancel")
        app.act("find-best")
        app.wait_for("Find Best", "table cell", exact=True)
        app.wait_until_gone("Stop and Keep Best")
        app.act("use-in-predict")
        app.wait_for(f"{ASH}, {HEAT} · Find Best")

    def fail_to_save(self, app):
        self.await_draft(lambda draft: draft.get("calibrations"), "the calibration")
        saved = self.study.read_bytes()
        with app.disk_full():
            app.act("quit", scope="app")
            app.answer("Save Changes?", "Save")
            app.wait_for("Could Not Save the Study")
        self.assertEqual(self.study.read_bytes(), saved)
        self.assertIsNotNone(app.find(f"• {self.study.name}"))
        self.save(app)
        self.assertEqual(list(self.folder.glob("*plant*")), [self.study], "a failed save leaves no scraps")

    def watch_december(self, app):
        app.act("watch-folder")
        app.choose("Watch Folder", self.inbox)
        app.wait_for("Watching “december”")
        wait(lambda: list(self.log.parent.glob("Copy*.vitrain-model")), "the copy for the watch")
        for batch in DECEMBER[:8]:
            self.measure(batch)
        wait(lambda: len(self.logged()) == 8, "the first week")
        with app.disk_full():
            self.measure(DECEMBER[8])
            app.wait_for("Not in the Log")
        self.await_logged(DECEMBER[8])
        app.wait_until_gone("Not in the Log")

    def return_to_the_watch(self, app):
        """It resumes in a window of its own, until the study's Predict page takes it back."""
        app.wait_for("Watching “december”")
        app.xid = await_window("--name", f"^{self.study.name}$")
        app.show("predict")
        wait(lambda: app.windows() == {app.xid}, "the other window to close")
        app.resize(*SIZE)
        app.refocus()
        app.wait_for("Watching “december”")

    def choose_ten(self, app):
        app.wait_for(f"outside: {len(DECEMBER)}")
        app.press("Choose for the Lab")
        app.focus("Choose for the Lab")
        chosen = pick_for_lab(app, self.folder / "picks.csv")
        app.press("Mark for Lab")
        app.wait_for("10 samples wait for the lab")
        return chosen

    def enter_values(self, app, chosen):
        sheet = self.folder / "december.xlsx"
        write_workbook(sheet, [("名称", ASH, HEAT)] + [(b, *self.analyse(ash_in_december(b))) for b in chosen])
        app.act("join-lab-values")
        app.choose("Open Lab Values", sheet)
        app.wait_for("10 of 10 analysed")
        app.act("undo")
        app.wait_for("0 of 10 analysed")
        self.assertIsNone(app.find("10 of 10 analysed"))
        app.act("redo")
        app.wait_for("10 of 10 analysed")

    def update(self, app):
        app.act("update-calibration")
        app.wait_for("Better", exact=True)
        app.wait_for("n = 10, p = ")
        app.press("Approve Version 2")
        app.wait_for("Version 1 refitted with 10 new samples")
        app.refocus()
        self.save(app)

    def certify(self, app):
        """All that the log holds, but for the control sample."""
        copy, = self.log.parent.glob("Copy*.vitrain-model")
        cli("control", self.log, copy, "--sample", CONTROL, "--target", ASH, "--assign", 25)
        self.measure(CONTROL, coal(25))
        self.await_logged(CONTROL)
        app.click("Log", "page tab", exact=True)
        app.wait_for(f"{len(self.logged())} Results")
        app.act("certificate")
        app.dismiss("Certificate")
        app.act("certificate")
        app.wait_for("1 result of a control sample is left out")
        text = export_certificate(app, self.folder / "certificate.pdf")
        self.assertIn(f"Results of {len(DECEMBER)} samples", text)
        self.assertNotIn(CONTROL, text)

    def transfer(self, app):
        for i in range(8):
            standard = coal(12 + 4 * i, moisture=2 + i % 3)
            write_batch(self.folder / "old" / f"standard{i}", standard)
            write_batch(self.folder / "new" / f"standard{i}", on_second_instrument(standard))
        app.act("transfer")
        app.wait_for("Suggested Standards")
        choose_standards(app, "Old", self.folder / "old")
        app.dismiss("Transfer to Another Instrument")
        app.act("transfer")
        for side in "Old", "New":
            choose_standards(app, side, self.folder / side.lower())
        app.wait_for("Disagreement with the Old Instrument")
        app.press("Use New Version")
        app.wait_for("Version 3")
        app.refocus()

    def assert_predicted(self, batch, ash, version):
        result = self.await_logged(batch)
        self.assertEqual(int(result["version"]), version)
        self.assertAlmostEqual(float(result["predicted"]), ash, delta=5 * LAB_ERROR)

    def test_the_month(self):
        with self.start() as app:
            self.drop_the_folder(app)
            self.exclude_the_suspect(app)
            self.await_draft(lambda draft: "Slipped point" in str(draft["dataset"]), "the exclusion")
            self.outlast_a_full_disk(app)

        with self.start() as app:
            app.press("Restore")
            app.wait_for("30 samples · 80 bands")
            save_as(app, self.study)
            self.find_best(app)
            self.fail_to_save(app)
            self.watch_december(app)
            app.quit()

        for batch in DECEMBER[9:]:
            self.measure(batch)
        with self.start(self.study) as app:
            self.return_to_the_watch(app)
            self.enter_values(app, self.choose_ten(app))
            self.await_draft(lambda draft: HEAT in str(draft.get("for-lab")), "the lab's values")
        self.assertCountEqual([row["sample"] for row in self.logged()], DECEMBER)

        with self.start(self.study) as app:
            app.wait_for("Watching “december”")
            app.wait_for("Restore Unsaved Work?")
            app.press("Restore")
            app.wait_for(f"• {self.study.name}")
            self.return_to_the_watch(app)
            self.update(app)
            self.measure("wet", coal(30, moisture=8))
            self.assert_predicted("wet", 30, version=2)
            self.certify(app)
            self.transfer(app)
            self.measure("moved", on_second_instrument(coal(20, moisture=3)))
            self.assert_predicted("moved", 20, version=3)
            app.act("quit", scope="app")
            app.press("Save")
            self.assertEqual(app.process.wait(PATIENCE), 0)
        self.assertIn("Slipped point", str(read_study(self.study)["dataset"]))
        self.assertEqual(list(self.folder.glob("state/vitrain/drafts/*")), [])

    def test_a_study_of_0_1_0(self):
        shutil.copy(ROOT / "tests/fixtures/format-1/study.vitrain", self.study)
        with self.start(self.study) as app:
            app.wait_for("30 samples · 1 excluded")
            app.show("results")
            app.wait_for("0.4847", "label", exact=True)  # its model is on show, and not the baseline
            app.show("predict")
            app.click("More About This Calibration")
            app.keys("d")
            app.wait_for(" +08:00")
            app.focus_dialog()
            app.keys("Escape")
            again = save_as(app, self.folder / "again.vitrain")
            app.quit()
        self.assertEqual(len(read_study(again)["results"]), len(read_study(self.study)["results"]))


if __name__ == "__main__":
    unittest.main()
