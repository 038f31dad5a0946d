"""Under a German locale, whose decimal sign is a comma, every file is what it is under the C locale."""
import json
import os
import re
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from driver import ROOT, Vitrain, wait
from routines import read_pdf

TECATOR = ROOT / "data/examples/tecator_nir.csv"
CLI = os.environ.get("VITRAIN_CLI", str(ROOT / "build/src/vitrain-cli"))
READINGS = "time (s),height (cm)\n0,30\n10.5,27.4\n21,24.7\n31.5,22.1\n42,19.5\n60,17.2\n120,16.1\n240,15.8\n"
COMMANDS = """
convert DATA --step savgol:window=11,derivative=1 -o wide.csv
split DATA --split random:test=0.25 -o split.csv
train DATA --target fat --split random:test=0.25 -o fat.vitrain-model --predictions fits.csv --plot fits.svg
train DATA --target fat --split random:test=0.25 --report report.pdf
predict fat.vitrain-model DATA -o predicted.csv
predict fat.vitrain-model DATA --wide -o predicted-wide.csv
check fat.vitrain-model DATA --errors errors.csv --plot chart.svg --correct bias -o new.vitrain-model
indices DATA --target fat --permutations 0 --plot map.svg --json
sweep DATA --target fat --param components --values 1..3 -o sweep.csv
settling-rate readings.csv --plot settling.svg --json
example gangue --folder gangue
""".strip().splitlines()


def numbers_with_a_comma(text):
    return re.findall(r"\d+,\d+", text)


def contents(path):
    """What must be the same. Reports and archives also hold dates and timings, which differ in any two runs."""
    if path.suffix == ".pdf":
        text = read_pdf(path)
        assert re.search(r"\d\.\d", text), text
        return numbers_with_a_comma(text)
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read("manifest.json"))
            return archive.namelist(), numbers_with_a_comma(json.dumps(manifest))
    return path.read_bytes()


class GermanLocale(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        locales = cls.enterClassContext(tempfile.TemporaryDirectory())
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", f"{locales}/de_DE.UTF-8"], check=True)
        cls.german = {"LOCPATH": locales, "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "en"}
        assert subprocess.check_output(["locale", "decimal_point"], env={**os.environ, **cls.german}) == b",\n"

    def compare(self, write):
        def files(env):
            with tempfile.TemporaryDirectory() as folder:
                write(Path(folder), env)
                return {path.relative_to(folder): contents(path) for path in Path(folder).rglob("*.*")}

        plain, german = files({}), files(self.german)
        self.assertEqual(plain.keys(), german.keys())
        self.assertEqual([name for name in plain if plain[name] != german[name]], [])

    def test_command_line(self):
        def write(folder, env):
            (folder / "readings.csv").write_text(READINGS)
            for number, line in enumerate(COMMANDS):
                words = [TECATOR if word == "DATA" else word for word in line.split()]
                with (folder / f"{number}.out").open("w") as output:
                    subprocess.run([CLI, *words], cwd=folder, env={**os.environ, **env}, check=True,
                                   stdout=output if "--json" in words else subprocess.DEVNULL)

        self.compare(write)

    def test_window(self):
        def write(folder, env):
            def save(title, name):
                app.choose(title, folder / name)
                wait((folder / name).exists, name)

            with Vitrain(TECATOR, size=(1024, 640), env=env) as app:
                app.press("Export Table as CSV")
                save("Export Table", "samples.csv")
                app.act("train")
                app.wait_for("Held-out RMSE")
                for action, title, name in (("export-report", "Export Report", "report.pdf"),
                                            ("save", "Save Study", "meat.vitrain")):
                    app.act(action)
                    save(title, name)

        self.compare(write)


if __name__ == "__main__":
    unittest.main()
