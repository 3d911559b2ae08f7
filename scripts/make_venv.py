"""Gives the Makefile a working .venv, or the reason why there can be none. An old Python must be able to read this."""

import importlib.util
import subprocess
import sys
from pathlib import Path

OLDEST, NEWEST = (3, 11), (3, 14)
FOLDER = Path(".venv").absolute()
STAMP = FOLDER / "made"
"""Holds the folder's own path, since an environment stops working when it is moved."""


def works():
    try:
        pip = subprocess.run([str(FOLDER / "bin/python"), "-c", "import pip"], capture_output=True, check=False)
        return pip.returncode == 0 and STAMP.read_bytes() == bytes(FOLDER)
    except OSError:
        return False


def main():
    if works():
        return
    if not OLDEST <= tuple(sys.version_info[:2]) <= NEWEST:
        version = ".".join(map(str, sys.version_info[:2]))
        sys.exit(f"SentSim needs Python 3.11 to 3.14, and this is {version}. Name another: make run PYTHON=python3.12")
    if not (importlib.util.find_spec("venv") and importlib.util.find_spec("ensurepip")):
        sys.exit("This Python cannot make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(FOLDER)]):
        sys.exit(f"Could not make {FOLDER}, for the reason above.")
    STAMP.write_bytes(bytes(FOLDER))


if __name__ == "__main__":
    main()
