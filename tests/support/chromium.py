"""Finds Chromium for the browser tests. Run as a script, it has Playwright fetch one if there is none."""

import os
import shutil
import subprocess
import sys

FETCH = [sys.executable, "-m", "playwright", "install", "chromium"]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def installed():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, (os.environ.get("SENTSIM_CHROMIUM", ""), *names))), None)


if __name__ == "__main__" and not installed() and subprocess.call(FETCH):
    print("No Chromium, so the browser tests will skip. Install it, or name it in SENTSIM_CHROMIUM.")
