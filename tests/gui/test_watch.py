"""A watched folder through kills, restarts and a log that cannot be written, on simulated instrument files."""
import csv
import random
import re
import tempfile
import threading
import time
import unittest
from pathlib import Path

from driver import PATIENCE, Vitrain, cli, wait
from routines import export_certificate
from simulated import coal, write_ash_training, write_scan

KILLS = 6


class Watch(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.env = {f"XDG_{name.upper()}_HOME": str(self.folder / name) for name in ("config", "data", "state")}
        self.log = self.folder / "data/vitrain/results.vitrain-log"
        self.model, self.scans = self.folder / "ash.vitrain-model", self.folder / "scans"
        (self.scans / "shift").mkdir(parents=True)
        cli("train", *write_ash_training(self.folder), "-o", self.model)

    def logged(self):
        return list(csv.DictReader(cli("log", self.log).splitlines()))

    def start_watch(self, app):
        app.wait_for("Held out: RMSE")
        app.act("watch-folder")
        app.choose("Watch Folder", self.scans)
        app.wait_for("Watching “scans”")

    def measure(self, stop, names):
        """An instrument that writes each file in two halves."""
        while not stop.wait(0.05):
            names.append(f"s{len(names)}")
            whole = self.folder / f"{names[-1]}.sig"
            write_scan(whole, coal(15 + len(names) % 30))
            text = whole.read_text()
            with open(self.scans / "shift" / whole.name, "w") as scan:
                scan.write(text[:len(text) // 2])
                scan.flush()
                time.sleep(0.05)
                scan.write(text[len(text) // 2:])

    def test_kills_lose_nothing_and_double_nothing(self):
        with Vitrain(self.model, env=self.env) as app:
            self.start_watch(app)
        dice, stop, names = random.Random(1), threading.Event(), []
        instrument = threading.Thread(target=self.measure, args=(stop, names))
        instrument.start()
        self.addCleanup(instrument.join)
        self.addCleanup(stop.set)
        for kill in range(KILLS):
            # With the calibration named or not, the watch resumes.
            with Vitrain(*[self.model][:kill % 2], env=self.env) as app:
                app.wait_for("Predictions · ")
                time.sleep(dice.uniform(0, 1.5))
                shown = sum(map(int, re.findall(r": (\d+)", app.wait_for("Predictions · ").name)))
                time.sleep(dice.uniform(0, 0.3))
            self.assertGreaterEqual(len(self.logged()), shown)
        stop.set()
        instrument.join()

        with Vitrain(env=self.env) as app:
            wait(lambda: len(self.logged()) >= len(names), "the watch to catch up")
            app.press("Stop Watching")
            wait(lambda: app.find("Watching “scans”") is None, "the watch to stop")
            app.quit()
        expected = {row["sample"]: float(row["predicted"])
                    for row in csv.DictReader(cli("predict", self.model, self.scans).splitlines())}
        self.assertEqual(sorted(row["sample"] for row in self.logged()), sorted(names))
        for row in self.logged():
            self.assertAlmostEqual(float(row["predicted"]), expected[row["sample"]], places=9)
        with Vitrain(env=self.env) as app:
            app.wait_for("ash.vitrain-model")
            self.assertIsNone(app.find("Watching “scans”"))

    def test_a_read_only_log_is_said_and_loses_nothing(self):
        with Vitrain(self.model, env=self.env) as app:
            self.start_watch(app)
            self.log.chmod(0o444)
            write_scan(self.scans / "first.sig", coal(30))
            app.wait_for("1 Result Is Not in the Log")
            app.wait_for("read-only")
            app.wait_for("Sample first")
            app.act("quit", scope="app")
            app.answer("Stop the Work?", "Cancel")
            self.log.chmod(0o644)
            app.wait_for("Result 1 in the log")
            app.act("quit", scope="app")
            self.assertEqual(app.process.wait(PATIENCE), 0)
        self.assertEqual([row["sample"] for row in self.logged()], ["first"])

    def test_a_certificate_names_the_lab(self):
        write_scan(self.scans / "first.sig", coal(30))
        with Vitrain(self.model, self.scans, env=self.env) as app:
            app.wait_for("Sample first")
            app.act("print")
            app.focus("Certificate")
            app.type("R&D Lab")
            text = export_certificate(app, self.folder / "first.pdf")
        self.assertIn("R&D Lab", text)
        self.assertIn("screening method", text)
        self.assertIn("name=R&D Lab", (self.folder / "config/vitrain/lab.ini").read_text())

    def test_a_watch_from_an_unsaved_study_resumes(self):
        with Vitrain(self.folder / "training", self.folder / "lab.csv", env=self.env) as app:
            app.act("train")
            app.wait_for("PLS")
            app.act("use-in-predict")
            self.start_watch(app)
            write_scan(self.scans / "first.sig", coal(30))
            app.wait_for("Sample first")
        write_scan(self.scans / "missed.sig", coal(20))
        with Vitrain(env=self.env) as app:
            app.wait_for("Predictions · ok: 2")


if __name__ == "__main__":
    unittest.main()
