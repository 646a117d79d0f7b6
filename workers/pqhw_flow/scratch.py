"""Scratch folders, which are cleaned up even after their process was killed."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = "pqhw-scratch-"  # The parent may hold the user's own files too.


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Makes a folder and removes it afterwards.

    Its owner holds a lock on it. A folder without a lock was left by a dead process, and is
    removed.
    """
    parent = parent.absolute()
    parent.mkdir(parents=True, exist_ok=True)
    with _opened(parent) as parent_fd:
        fcntl.flock(parent_fd, fcntl.LOCK_EX)
        for other in parent.glob(f"{_PREFIX}*"):
            with suppress(OSError), _opened(other) as other_fd:
                fcntl.flock(other_fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(other)
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
        folder_fd = os.open(folder, os.O_RDONLY)
        fcntl.flock(folder_fd, fcntl.LOCK_EX)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        os.close(folder_fd)


def folder_bytes(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += (Path(parent) / name).lstat().st_size
    return total


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
