"""Find or install the browser that the tests drive."""

import shutil
import subprocess
import sys

from tools.debian import install_if_root

NAMES = ["chromium", "chromium-browser", "google-chrome"]
# Keep the browser from calling home.
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_chromium() -> str | None:
    """The system's Chromium, or None for the one that Playwright downloads."""
    return next(filter(None, map(shutil.which, NAMES)), None)


def install_chromium() -> None:
    if not find_chromium() and not install_if_root("chromium"):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
