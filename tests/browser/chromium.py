"""Finding and starting a browser."""

import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_SHELL = "chromium-headless-shell"


def launch(playwright, *, prefer_shell=False):
    """The first browser on PATH, or else the one from `playwright install chromium`.

    The headless shell is Chromium without its window, which takes a second to build for each test.
    """
    names = (_SHELL, *_NAMES) if prefer_shell else _NAMES
    found = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(
        executable_path=found, args=["--disable-gpu", "--disable-quic"]
    )
