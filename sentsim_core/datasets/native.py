"""The benchmarks' own file formats."""

import csv
import random
import re
from collections.abc import Callable
from xml.etree.ElementTree import ParseError

from sentsim_core.datasets.dataset import Example
from sentsim_core.exceptions import InputError
from sentsim_core.resources import rte
from sentsim_core.tables.cells import Cells, Line
from sentsim_core.tables.decoding import detect_encoding, text_lines
from sentsim_core.tables.inputs import InputFile

STSB_SIMILAR = 4.0
"""STS-B's guidelines call a grade of 4 "mostly equivalent"."""
_BINARY = {"1": True, "0": False}


def _lines(content: bytes) -> list[str]:
    source = InputFile("The file", content)
    return [line.rstrip("\r\n") for line in text_lines(source, detect_encoding(source)) if line.strip()]


def _rows(content: bytes) -> list[list[str]]:
    """Tab-separated rows after a header. Quotes are text: read as quoted CSV, MSRP loses about 80 pairs."""
    return [[cell.strip() for cell in line.split("\t")] for line in _lines(content)[1:]]


def msrp(content: bytes) -> list[Example]:
    return [Example(f"{first}/{second}", a, b, _BINARY[label]) for label, first, second, a, b in _rows(content)]


def paws(content: bytes) -> list[Example]:
    return [Example(number, a, b, _BINARY[label]) for number, a, b, label in _rows(content)]


def sick(content: bytes) -> list[Example]:
    return [
        Example(number, a, b, judgment == "ENTAILMENT", float(grade), judgment.lower())
        for number, a, b, grade, judgment in _rows(content)
    ]


def stsb(content: bytes) -> list[Example]:
    rows = csv.reader(_lines(content))
    return [
        Example(str(n), a, b, float(grade) >= STSB_SIMILAR, float(grade)) for n, (a, b, grade) in enumerate(rows, 1)
    ]


def rte_xml(content: bytes) -> list[Example]:
    return [Example(*pair) for pair in rte.parse(content)]


def trec9(content: bytes) -> list[Example]:
    """Each variant with its original, and then with another original, by a seeded permutation of the variants."""
    positives = []
    original = ("", "")
    for line in _lines(content):
        match = re.fullmatch(r"\s*(Orig:)?\s*(\d+)\.\s+(.*?)\s*", line)
        if not match:
            raise ValueError(f"not a numbered question: {line[:40]}")
        if match[1]:
            original = (match[2], match[3])
        else:
            positives.append((*original, match[2], match[3]))
    order = _derangement([question for _, question, _, _ in positives])
    negatives = [(*positives[row][:2], *positives[other][2:]) for row, other in enumerate(order)]
    return [
        Example(f"{first}/{second}", a, b, label)
        for label, rows in ((True, positives), (False, negatives))
        for first, a, second, b in rows
    ]


def _derangement(groups: list[str]) -> list[int]:
    """A permutation that takes no item to its own group. It uses only `random()`, which Python keeps stable."""
    draw = random.Random(2008).random
    for _ in range(100_000):
        order = sorted(range(len(groups)), key=lambda _: draw())
        if all(groups[row] != groups[other] for row, other in enumerate(order)):
            return order
    raise ValueError("too few original questions to make dissimilar pairs")


def examples(content: bytes) -> list[Example]:
    return [
        Example(str(n), a, b, _BINARY[label], None, group) for n, (group, label, a, b) in enumerate(_rows(content), 1)
    ]


def as_cells(source: InputFile, start: str) -> Cells | None:
    """A user's copy of RTE or TREC-9 as a table, if the file starts like one of them."""
    if start.startswith("<") and "<entailment-corpus" in start:
        kind, read = "RTE", rte_xml
    elif re.match(r"Orig: \d+\.", start):
        kind, read = "TREC-9 variants", trec9
    else:
        return None
    try:
        pairs = read(source.read())
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{source.name} is a damaged benchmark file ({error}). Get it again.") from error
    lines = [Line(number, [one.id, one.a, one.b, "1" if one.label else "0"]) for number, one in enumerate(pairs, 1)]
    return Cells(lines.__iter__, {"format": kind}, ["id", "sentence1", "sentence2", "label"], "pair")


READERS: dict[str, Callable[[bytes], list[Example]]] = {
    "msrp": msrp, "paws": paws, "sick": sick, "stsb": stsb, "rte": rte_xml, "trec9": trec9, "examples": examples,
}  # fmt: skip
