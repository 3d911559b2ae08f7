"""Process-wide settings, for processes that are ours: the command, the app and their workers. Never the Python API."""

import gc
import sys


def tune_process() -> None:
    # Scoring makes millions of small objects and few cycles. At the usual pace, collecting takes a third of the time.
    gc.set_threshold(100_000, 20, 20)
    # While one visitor scores a data set, the others wait this long for each turn at the interpreter.
    sys.setswitchinterval(0.001)
