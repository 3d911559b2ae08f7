"""Turn WordNet 3.0's database files into the arrays of the index. The format is that of WordNet's wndb(5) page."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core.resources import language
from sentsim_core.settings import IC_FILES
from sentsim_core.storage.files import Arrays
from sentsim_core.storage.packed import pack_lines, pack_rows

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
Key = tuple[str, int]
"""A synset's part of speech and offset."""


class _Synset(NamedTuple):
    key: Key
    kind: str
    lemmas: list[str]
    parents: list[Key]
    antonyms: list[tuple[int, Key, int]]
    gloss: str


def _lines(name: str) -> Iterator[str]:
    return (line for line in language.read(name).decode().splitlines() if line and not line.startswith(" "))


def _synset(pos: str, line: str) -> _Synset:
    columns, _, gloss = line.partition("|")
    fields = columns.split()
    pointers_at = 5 + 2 * int(fields[3], 16)
    lemmas = [re.sub(r"\(.*\)$", "", word) if ")" in word else word for word in fields[4 : pointers_at - 1 : 2]]
    parents, antonyms = [], []
    for at in range(pointers_at, pointers_at + 4 * int(fields[pointers_at - 1]), 4):
        symbol, offset, _, words = fields[at : at + 4]
        if symbol in ("@", "@i"):
            parents.append((pos, int(offset)))
        elif symbol == "!":
            antonyms.append((int(words[:2], 16) - 1, (pos, int(offset)), int(words[2:], 16) - 1))
    return _Synset((pos, int(fields[0])), fields[2], lemmas, parents, antonyms, gloss.strip())


def _depths(parents: Sequence[Sequence[int]], pick: Callable[[list[int]], int]) -> NDArray[np.int8]:
    """Each synset's least or greatest distance from a root. The verbs inhibit and restrain form a cycle."""
    climbing: set[int] = set()

    @cache
    def depth(synset: int) -> int:
        climbing.add(synset)
        above = [depth(parent) for parent in parents[synset] if parent not in climbing]
        climbing.remove(synset)
        return 1 + pick(above) if above else 0

    return np.array([depth(synset) for synset in range(len(parents))], dtype=np.int8)


def _information_content(name: str, ids: dict[Key, int]) -> NDArray[np.float64]:
    """−ln(count ÷ the count of all roots of that part of speech), and −1 where there is no count."""
    rows = [line.split() for line in _lines(f"wordnet_ic/ic-{name}.dat")][1:]
    totals = {pos: sum(float(row[1]) for row in rows if row[0][-1] == pos and len(row) == 3) for pos in "nv"}
    shares = np.zeros(len(ids))
    for key, count, *_ in rows:
        shares[ids[key[-1], int(key[:-1])]] = float(count) / totals[key[-1]]
    return np.where(shares > 0, np.abs(np.log(np.where(shares > 0, shares, 1))), -1.0)


def compile_index() -> Arrays:
    synsets = [_synset(pos, line) for pos, file in _FILES.items() for line in _lines(f"wordnet/data.{file}")]
    ids = {synset.key: number for number, synset in enumerate(synsets)}
    senses = {
        pos + fields[0]: [ids[pos, int(offset)] for offset in fields[-int(fields[2]) :]]
        for pos, file in _FILES.items()
        for fields in map(str.split, _lines(f"wordnet/index.{file}"))
    }
    parents = [[ids[key] for key in synset.parents] for synset in synsets]

    def name(number: int, synset: _Synset) -> str:
        head = synset.lemmas[0].lower()
        return f"{head}.{synset.kind}.{senses[synset.key[0] + head].index(number) + 1:02}"

    return {
        "lemmas": pack_lines(senses),
        **pack_rows("senses", list(senses.values())),
        **pack_rows("parents", parents),
        "least_depth": _depths(parents, min),
        "greatest_depth": _depths(parents, max),
        "names": pack_lines(name(number, synset) for number, synset in enumerate(synsets)),
        "members": pack_lines(" ".join(synset.lemmas) for synset in synsets),
        "glosses": pack_lines(synset.gloss for synset in synsets),
        "exceptions": pack_lines(pos + line for pos, file in _FILES.items() for line in _lines(f"wordnet/{file}.exc")),
        "antonyms": pack_lines(
            f"{synset.key[0]}{synset.lemmas[source]} {synsets[ids[key]].lemmas[target]} {number}".lower()
            for number, synset in enumerate(synsets)
            for source, key, target in synset.antonyms
        ),
        **{f"ic_{name}": _information_content(name, ids) for name in IC_FILES},
    }
