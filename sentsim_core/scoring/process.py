"""Process-wide settings, for processes that are ours: the command, the app and their workers. Never the Python API."""

import gc
import os
import sys


def tune_process() -> None:
    # The tagger's matrices are small, so more threads only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Scoring makes millions of small objects and few cycles. At the usual pace, collecting takes a third of the time.
    gc.set_threshold(100_000, 20, 20)
    # While one visitor scores a data set, the others wait this long for each turn at the interpreter.
    sys.setswitchinterval(0.001)
