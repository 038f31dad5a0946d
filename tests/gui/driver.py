"""Drives the window from outside the process: D-Bus to act, AT-SPI to read, xdotool for pointer and keys.

Run a script that uses it under tests/with-display, with /usr/bin/python3:

    with Vitrain("spectra.csv", size=(1024, 640), dark=True) as app:
        app.wait_for("215 samples")
        app.act("train")
        app.wait_for("RMSE")
        app.screenshot("results.png")

As a program it takes pictures of pages: driver.py --help.
"""
import argparse
import contextlib
import functools
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyatspi
from gi.repository import Atspi, Gio, GLib

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("VITRAIN", str(ROOT / "build/src/app/vitrain"))
APP_ID = "io.github.vitrain.Vitrain"
ACCESSIBLE = "org.a11y.atspi.Accessible"
CLI = os.environ.get("VITRAIN_CLI", str(ROOT / "build/src/vitrain-cli"))
PATIENCE = 180  # seconds, for a busy machine under the sanitizers
MOST_FOREIGN_BYTES = 100_000
ROOM_ON_FULL_DISK = 8192  # bytes


def wait(condition, what, timeout=PATIENCE):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        try:
            value = condition()
            if value:
                return value
        except GLib.Error:
            pass  # a widget went away while it was being read, or the program is not on the bus yet
        time.sleep(0.15)
    raise AssertionError(f"Gave up waiting for {what}")


def cli(*words):
    """What vitrain-cli prints."""
    return subprocess.run([CLI, *map(str, words)], check=True, capture_output=True, text=True).stdout


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], check=True, capture_output=True, text=True,
                          timeout=PATIENCE).stdout.strip()


def search(*query):
    """The ids of the windows on show that match. xdotool gives up if any window goes while it walks the tree."""
    def walked():
        done = subprocess.run(["xdotool", "search", "--onlyvisible", *map(str, query)], capture_output=True, text=True)
        return "X Error" not in done.stderr and done

    return set(wait(walked, "the windows to hold still").stdout.split())


def is_shown(title):
    return bool(search("--name", f"^{title}$"))


def await_window(*query):
    """The id of the oldest window that matches, once there is one."""
    return min(wait(lambda: search(*query), f"a window with {query}"), key=int)


@functools.cache
def accessibility_bus():
    address, = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus",
                                                               "GetAddress", None, None, 0, -1)
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)


def bus_name_of(program):
    """libatspi at times forgets a running program for a moment. wait() then tries again."""
    app = program.app
    if app is None:
        raise GLib.Error("The program is not known to the accessibility bus")
    return app.bus_name


def ask_all(program, paths, *call):
    """Makes one call on many accessible objects without waiting in between. The answer of one that is gone is ""."""
    answers = {}

    def hear(bus, result, path):
        try:
            answers[path] = bus.call_finish(result).unpack()[0]
        except GLib.Error:
            answers[path] = ""

    for path in paths:
        accessibility_bus().call(bus_name_of(program), path, *call, None, 0, PATIENCE * 1000, None, hear, path)
    while len(answers) < len(paths):
        GLib.MainContext.default().iteration(True)
    return answers


def list_names(program):
    """The name of every accessible object by its path, in the newest window first."""
    def descend(path):
        yield path
        for _, child in children[path]:
            yield from descend(child)

    children, level = {}, [program.path]
    while level:
        children.update(ask_all(program, level, ACCESSIBLE, "GetChildren", None))
        level = [child for path in level for _, child in children[path]]
    paths = [path for _, window in reversed(children[program.path]) for path in descend(window)]
    names = ask_all(program, paths, "org.freedesktop.DBus.Properties", "Get",
                    GLib.Variant("(ss)", (ACCESSIBLE, "Name")))
    return {path: names[path].replace("\N{NO-BREAK SPACE}", " ") for path in paths}


def without_foreign_leaks(log):
    """GTK's file chooser, recent files and drops leak, mostly in functions whose names are stripped, so no entry in
    leaks.supp could tell those from ours. A leak is ours if our code, other than main(), took part in allocating it.
    The quick unwinder often loses that trail inside GLib, so the rest must be small as well. For full stacks, at many
    times the cost, run a test with ASAN_OPTIONS=fast_unwind_on_malloc=0."""
    before, _, report = log.partition("ERROR: LeakSanitizer")
    if sum(map(int, re.findall(r"leak of (\d+) byte", report))) > MOST_FOREIGN_BYTES:
        return log
    ours = [leak for leak in report.split("\n\n") if re.search(r"\bsrc/(?!libsanitizer|app/main\.c)", leak)]
    return before + "".join(f"ERROR: {leak}\n" for leak in ours)


class Widget:
    def __init__(self, program, path, name):
        self.address, self.name = (bus_name_of(program), path), name

    def _call(self, interface, method, signature="()", *values):
        return accessibility_bus().call_sync(*self.address, "org.a11y.atspi." + interface, method,
                                             GLib.Variant(signature, values), None, 0, PATIENCE * 1000)[0]

    def role(self):
        return Atspi.role_get_name(Atspi.Role(self._call("Accessible", "GetRole")))

    def box(self):
        """x, y, width and height in its window."""
        return self._call("Component", "GetExtents", "(u)", int(pyatspi.WINDOW_COORDS))

    def value(self):
        return accessibility_bus().call_sync(*self.address, "org.freedesktop.DBus.Properties", "Get",
                                             GLib.Variant("(ss)", ("org.a11y.atspi.Value", "CurrentValue")), None, 0,
                                             PATIENCE * 1000)[0]

    def press(self):
        return self._call("Action", "DoAction", "(i)", 0)


class Vitrain:
    """The running program. Leaving the block stops it, and fails if it crashed, leaked or logged a warning."""

    def __init__(self, *files, size=None, dark=False, env=None):
        self.window = 1  # the one that gets the actions, counted in the order of opening
        self.log = tempfile.TemporaryFile("w+")
        # Probing for OpenGL, which cairo does not need, leaks in its driver.
        settings = {"ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if dark else "default",
                    "GDK_DEBUG": os.environ.get("GDK_DEBUG", "gl-disable")}
        settings["LSAN_OPTIONS"] = os.environ.get("LSAN_OPTIONS", "") + ":exitcode=0"  # __exit__ judges the leaks
        self.process = subprocess.Popen([PROGRAM, *map(str, files)], stderr=self.log,
                                        env={**os.environ, **settings, **(env or {})})
        self.bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        wait(lambda: self.process.poll() is not None or self.enabled("show-page"), "the window")
        assert self.process.poll() is None, self.messages()
        self.xid = await_window(*self.window_query())
        xdotool("windowfocus", self.xid)
        if size:
            self.resize(*size)

    def __enter__(self):
        return self

    def __exit__(self, kind, *rest):
        status = self.process.poll()
        self.process.kill()
        self.process.wait()
        messages = without_foreign_leaks(self.messages())
        self.log.close()
        assert not status and not any(word in messages for word in ("WARNING", "CRITICAL", "ERROR")), \
            f"Exit status {status}\n{messages}"

    @contextlib.contextmanager
    def disk_full(self):
        """Within the block no file of the program's can pass a few kilobytes. That leaves room for its warnings."""
        before = resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (ROOM_ON_FULL_DISK, before[1]))
        yield
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, before)

    def window_query(self):
        return "--pid", self.process.pid

    def owns(self, program):
        return program.get_process_id() == self.process.pid

    def messages(self):
        self.log.seek(0)
        return self.log.read()

    def _call(self, scope, method, signature, *values):
        path = "/" + APP_ID.replace(".", "/") + (f"/window/{self.window}" if scope == "win" else "")
        return self.bus.call_sync(APP_ID, path, "org.gtk.Actions", method, GLib.Variant(signature, values), None,
                                  Gio.DBusCallFlags.NO_AUTO_START, PATIENCE * 1000).unpack()

    def enabled(self, action, scope="win"):
        return self._call(scope, "Describe", "(s)", action)[0][0]

    def act(self, action, text=None, scope="win"):
        """Activates an action once it is enabled."""
        wait(lambda: self.enabled(action, scope), f"the action {action}")
        self._call(scope, "Activate", "(sava{sv})", action, [] if text is None else [GLib.Variant("s", text)], {})

    def show(self, page):
        self.act("show-page", page)

    def quit(self):
        self.act("quit", scope="app")
        self.process.wait(PATIENCE)

    def widgets(self):
        """Every accessible object on show, in the newest window first."""
        def walk(node):
            yield node
            for child in node:
                if child is not None:
                    yield from walk(child)

        for program in pyatspi.Registry.getDesktop(0):
            if program is not None and self.owns(program):
                program.setCacheMask(pyatspi.cache.NONE)
                for window in reversed(list(program)):
                    if window is not None:
                        yield from walk(window)

    def program(self):
        """The root of the accessible objects."""
        program, = wait(lambda: [p for p in pyatspi.Registry.getDesktop(0) if p is not None and self.owns(p)],
                        "the accessibility bus")
        program.setCacheMask(pyatspi.cache.NONE)
        return program

    def names(self):
        return list(list_names(self.program()).values())

    def find(self, text, role=None, exact=False):
        """The first widget whose name contains the text, or None."""
        assert self.process.poll() is None, "The program has ended"
        program = self.program()
        named = (Widget(program, path, name) for path, name in list_names(program).items()
                 if (name == text if exact else text in name))
        roles = {role, "toggle button"} if role == "push button" else {role}  # newer releases tell them apart
        return next((widget for widget in named if role is None or widget.role() in roles), None)

    def wait_for(self, text, role=None, exact=False, timeout=PATIENCE):
        return wait(lambda: self.find(text, role, exact), f"“{text}”", timeout)

    def wait_until_gone(self, text):
        wait(lambda: self.find(text) is None, f"“{text}” to go")

    def press(self, label, role="push button"):
        """Presses a button through its accessible action, also in a dialog."""
        wait(lambda: self.wait_for(label, role).press(), f"“{label}” to be sensitive")

    def click(self, text, role=None, exact=False, button=1):
        """Clicks the middle of a widget of the main window with the pointer."""
        def middle():
            x, y, width, height = self.wait_for(text, role, exact).box()
            return width > 0 and (x + width // 2 + 5, y + height // 2 + 5)

        self.click_at(*wait(middle, f"“{text}” to be laid out"), button)

    def scroll_to(self, name, role, top=150, bottom=500):
        """Turns the wheel over a widget of the main window until it lies between these heights."""
        def in_sight():
            x, y, _, height = self.wait_for(name, role, exact=True).box()
            if height > 0 and not top <= y <= bottom:
                xdotool("mousemove", x, top, "click", "--repeat", 2, 4 if y < top else 5, "sleep", 0.3)
            return height > 0 and top <= y <= bottom

        wait(in_sight, f"“{name}” to come into sight")

    def click_at(self, x, y, button=1):
        xdotool("mousemove", x, y, "sleep", 0.1, "click", button, "sleep", 0.2)

    def keys(self, *keys):
        xdotool("key", "--delay", 60, *keys)

    def type(self, text):
        xdotool("type", "--delay", 30, "--", text)

    def windows(self):
        return search(*self.window_query())

    def focus(self, title):
        """Gives the keys to a dialog: there is no window manager to do so."""
        xdotool("windowfocus", "--sync", await_window("--name", f"^{title}$"))

    def focus_dialog(self):
        """The same for a question, which has no title."""
        xdotool("windowfocus", "--sync", max(wait(lambda: self.windows() - {self.xid}, "a dialog"), key=int))

    def refocus(self):
        """Gives the keys back to the main window, if it is still there."""
        subprocess.run(["xdotool", "windowfocus", self.xid], capture_output=True)

    def answer(self, question, button):
        """Once it is on the screen, since the page behind it may have a button of the same name."""
        self.wait_for(question)
        wait(lambda: self.windows() - {self.xid}, "the question to be shown")
        self.press(button)
        wait(lambda: len(self.windows()) < 2, "the question to close")
        self.refocus()

    def dismiss(self, title):
        self.focus(title)
        self.keys("Escape")
        wait(lambda: not is_shown(title), f"{title} to close")
        self.refocus()

    def type_location(self, path):
        self.keys("ctrl+l", "ctrl+a", "percent", "Left")  # a sign after the cursor keeps it from completing names
        self.type(str(path))
        self.keys("Delete")

    def choose(self, title, path):
        """Answers the file chooser of this title."""
        def accepted():
            xdotool("sleep", 0.5, "key", "Return")
            with contextlib.suppress(AssertionError):  # it ignores Return while it is reading the folder
                return wait(lambda: not is_shown(title), "", timeout=10)

        self.focus(title)
        self.type_location(path)
        wait(lambda: not is_shown(title) or accepted(), "the file chooser to close")
        self.refocus()

    def drop(self, *paths):
        """Drags files with the pointer from another program to the main window."""
        def wiggle_until(word, x, y):
            def reached():
                xdotool("mousemove", x, y, "sleep", 0.05, "mousemove", x + 30, y + 30)
                return word in Path(said.name).read_text()

            wait(reached, f"the drag to be {word}")

        command = [sys.executable, "-B", Path(__file__).with_name("drag_source.py"), *paths]
        with tempfile.NamedTemporaryFile() as said, contextlib.ExitStack() as stack:
            source = subprocess.Popen(command, stdout=said, env={**os.environ, "GTK_A11Y": "none"})
            stack.callback(source.kill)
            await_window("--name", "^Drag Source$")
            xdotool("mousemove", 20, 20, "mousedown", 1)
            wiggle_until("begun", 40, 40)
            wiggle_until("welcome", 300, 300)
            xdotool("mouseup", 1)
            source.wait(PATIENCE)

    def resize(self, width, height):
        xdotool("windowsize", self.xid, width, height)

    def screenshot(self, path, pause=1.0):
        """A picture of the main window, with any dialog or menu over it."""
        time.sleep(pause)
        size = xdotool("getwindowgeometry", self.xid).split()[-1]
        subprocess.run(["import", "-window", "root", "-crop", f"{size}+0+0", "+repage", str(path)], check=True)


def main():
    parser = argparse.ArgumentParser(description="Take a picture of each page, as PREFIX-PAGE.png.")
    parser.add_argument("prefix")
    parser.add_argument("files", nargs="*")
    parser.add_argument("--pages", default="samples,preprocess,bands,split,models,results,predict")
    parser.add_argument("--size", default="1024x640")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--example", help="the id of an example to open")
    parser.add_argument("--train", action="store_true", help="press Train first")
    parser.add_argument("--pause", type=float, default=1.5, help="seconds to wait before each picture")
    args = parser.parse_args()
    with Vitrain(*args.files, size=args.size.split("x"), dark=args.dark) as app:
        if args.example:
            app.act("open-example", args.example)
        if args.files or args.example:
            wait(lambda: app.enabled("train"), "the data")
        if args.train:
            app.act("train")
        for page in args.pages.split(","):
            app.show(page)
            app.screenshot(f"{args.prefix}-{page}.png", args.pause)


if __name__ == "__main__":
    main()
