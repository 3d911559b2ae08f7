"""Lists of strings and of lists as flat arrays, which load in milliseconds and need no pickle."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentsim_core.storage.files import Arrays


def pack_lines(lines: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), dtype=np.uint8)


def unpack_lines(array: NDArray[Any]) -> list[str]:
    return array.tobytes().decode().split("\n")


def pack_rows(name: str, rows: Sequence[Sequence[int]]) -> Arrays:
    return {
        name: np.fromiter(chain.from_iterable(rows), dtype=np.int32),
        f"{name}_starts": np.cumsum([0, *map(len, rows)], dtype=np.int32),
    }


class PackedRows:
    """Read-only rows of integers, as `pack_rows` stored them."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._values = memoryview(arrays[name].tobytes()).cast("i")
        self._starts = memoryview(arrays[f"{name}_starts"].tobytes()).cast("i")

    def __getitem__(self, row: int) -> list[int]:
        return self._values[self._starts[row] : self._starts[row + 1]].tolist()
