"""A copy of pqhw's packages that a test can edit and run, as a maintainer's change would."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from tests.support.flow import CHECKOUT, pqhw

_FOLDERS = ("rtl", "db", "workers", "services")


class Installation:
    def __init__(self, folder):
        self.root = folder / "installation"
        for name in _FOLDERS:
            shutil.copytree(CHECKOUT / name, self.root / name)
        self.env = {"PYTHONPATH": os.pathsep.join(str(self.root / name) for name in _FOLDERS)}

    def files(self, pattern):
        return sorted(self.root.rglob(pattern))

    def file(self, ending):
        """The one file whose path ends so."""
        (path,) = self.files(ending)
        return path

    @contextmanager
    def edited(self, ending, old, new):
        """Replaces one passage of a file, and afterwards puts it back."""
        path = self.file(ending)
        text = path.read_text()
        assert text.count(old) == 1
        path.write_text(text.replace(old, new))
        try:
            yield
        finally:
            path.write_text(text)

    def pqhw(self, *arguments):
        return pqhw(*arguments, env=self.env)

    def python(self, script):
        """What a script prints when it imports this copy."""
        # An edit within one second that keeps a file's size would find its old bytecode.
        command = [sys.executable, "-P", "-B", "-c", script]
        done = subprocess.run(command, env=os.environ | self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout
