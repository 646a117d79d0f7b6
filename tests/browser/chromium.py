"""Finding and starting a browser."""

import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome")


def launch(playwright):
    """The first browser on PATH, or else the one from `playwright install chromium`."""
    found = next(filter(None, map(shutil.which, _NAMES)), None)
    return playwright.chromium.launch(
        executable_path=found, args=["--disable-gpu", "--disable-quic"]
    )
