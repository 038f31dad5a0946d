"""A study that a colleague saves too, driven from outside the process."""
import os
import tempfile
import unittest
import zipfile
from pathlib import Path

from driver import PATIENCE, Vitrain, wait
from routines import read_study, save_as

QUESTION = "The File Has Changed"


def list_changes(path):
    return [(change["sample"], change["old"], change["new"]) for change in read_study(path)["changes"]]


def type_over(app, old, new):
    app.click(old, "table cell", exact=True)
    app.type(new)
    app.keys("Return")
    app.wait_for(new, "table cell", exact=True)


class SharedStudy(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.env = {"XDG_STATE_HOME": str(self.folder / "state")}
        self.study, self.table = self.folder / "seam.vitrain", self.folder / "seam.csv"
        self.table.write_text("sample,ash,1000,1010,1020\nMK-1,10.5,1,2,4\nMK-2,20.5,2,5,6\nMK-3,30.5,3,4,9\n")

    def save_first(self, app):
        app.wait_for("3 samples")
        save_as(app, self.study)

    def await_draft(self, app):
        wait(lambda: list(self.folder.glob("state/vitrain/drafts/[!.]*.vitrain")), "a draft")

    def restore(self, app):
        app.answer("Restore Unsaved Work?", "Restore")
        app.wait_for("Changes (1)")

    def change_on_disk(self):
        with zipfile.ZipFile(self.study, "a") as archive:
            archive.comment = b"saved by a colleague"
        return self.study.read_bytes()

    def test_restored_draft_is_saved_as_a_copy(self):
        with Vitrain(self.table, env=self.env) as app:
            self.save_first(app)
            type_over(app, "20.5", "21.5")
            self.await_draft(app)
        theirs = self.change_on_disk()
        link, copy = self.folder / "link.vitrain", self.folder / "mine.vitrain"
        link.symlink_to(self.study)
        with Vitrain(link, env=self.env) as app:
            self.restore(app)
            app.act("quit", scope="app")
            app.wait_for("Save Changes?")
            app.press("Save")
            app.wait_for(QUESTION)
            app.press("Save a Copy")
            app.choose("Save Study", copy)
            app.process.wait(PATIENCE)
        self.assertEqual(self.study.read_bytes(), theirs)
        self.assertEqual(list_changes(copy), [("MK-2", "20.5", "21.5")])

    def test_restored_draft_replaces_an_unchanged_file(self):
        with Vitrain(self.table, env=self.env) as app:
            self.save_first(app)
            type_over(app, "10.5", "11.5")
            self.await_draft(app)
        draft, = self.folder.glob("state/vitrain/drafts/*.vitrain")
        unfinished = draft.with_name(f".vitrain-unfinished-{'0' * 16}-{os.getpid()}-{'0' * 8}-{draft.name}")
        unfinished.write_text("from a sandbox that is gone")
        with Vitrain(self.study, env=self.env) as app:
            self.restore(app)
            self.assertFalse(unfinished.exists())
            app.act("save")
            wait(lambda: "changes" in read_study(self.study), "the save")
        self.assertEqual(list_changes(self.study), [("MK-1", "10.5", "11.5")])


if __name__ == "__main__":
    unittest.main()
