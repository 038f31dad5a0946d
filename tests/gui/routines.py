"""What several of the stories do in the window, and how they read what it wrote."""
import csv
import json
import subprocess
import zipfile

from driver import is_shown, wait


def read_study(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("manifest.json"))["study"]


def read_pdf(path):
    return subprocess.run(["pdftotext", path, "-"], check=True, capture_output=True, text=True).stdout


def save_as(app, path):
    app.act("save-as")
    app.choose("Save Study", path)
    wait(lambda: is_shown(path.name), f"the title {path.name}")
    return path


def export_certificate(app, path):
    """From its open dialog. Returns its text."""
    app.press("Export…")
    app.choose("Export Certificate", path)
    wait(path.exists, "the certificate")
    return read_pdf(path)


def pick_for_lab(app, path):
    """Exports the open pick list, selects its samples and returns them."""
    app.press("Export Pick List")
    app.choose("Export Table", path)
    rows = wait(lambda: path.exists() and list(csv.reader(path.read_text().splitlines())), "the pick list")
    app.press("Select These Samples")
    wait(lambda: not is_shown("Choose for the Lab"), "the pick list to close")
    app.refocus()
    return [row[1] for row in rows[1:]]


def choose_standards(app, side, path):
    """In the open transfer dialog. The side is "Old" or "New"."""
    app.press(f"Choose the {side} Instrument’s {'Folder' if path.is_dir() else 'Files'}")
    app.choose(f"Standards on the {side} Instrument", path)
