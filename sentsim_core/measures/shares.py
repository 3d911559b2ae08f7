"""The cosine of two sums of vectors, split exactly among the pairs of their parts: Σᵢⱼ aᵢ·bⱼ ÷ (‖Σa‖ ‖Σb‖)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core.evidence import NO_WORD, SHARES, Alignment, Evidence, Grid, Link, Term, Terms
from sentsim_core.text.sentence import Token

LISTED = 6
Floats = NDArray[np.float64]


class Parts(NamedTuple):
    words: Sequence[Token]
    vectors: Floats
    """A row a word. There may be one more, for all that is no word."""

    @property
    def positions(self) -> tuple[int, ...]:
        return (*(word.position for word in self.words), NO_WORD)[: len(self.vectors)]


def of_the_cosine(a: Parts, b: Parts) -> Iterator[Evidence]:
    """The cosine's evidence: its largest pairs of words, the grid of all, and the sum."""
    shares = a.vectors @ b.vectors.T / (np.linalg.norm(a.vectors.sum(axis=0)) * np.linalg.norm(b.vectors.sum(axis=0)))
    of_words = shares[: len(a.words), : len(b.words)]
    largest = np.argsort(-of_words, axis=None, kind="stable")[:LISTED]
    links = []
    for row, column in (divmod(int(cell), len(b.words)) for cell in largest):
        if of_words[row, column] <= 0:
            break
        one, other, share = a.words[row], b.words[column], float(of_words[row, column])
        lengths = np.linalg.norm(a.vectors[row]) * np.linalg.norm(b.vectors[column])
        cosine = float(a.vectors[row] @ b.vectors[column] / lengths)
        reason = "one word, on both sides" if one.word == other.word else "the cosine of their vectors"
        links.append(Link(0, one.position, one.word, other.position, other.word, cosine, share / cosine, reason))
    grid = Grid(a.positions, b.positions, tuple(map(tuple, shares.tolist())))
    yield Alignment("Each word pair's share of the cosine", tuple(links), SHARES, grid)

    listed = sum(link.added for link in links)
    terms = [
        Term("", listed, f"The {len(links)} largest word pairs"),
        Term("", float(of_words.sum()) - listed, f"The other {of_words.size - len(links):,} word pairs"),
    ]
    if shares.shape != of_words.shape:
        terms.append(Term("", float(shares.sum() - of_words.sum()), "Pairs with punctuation or a special token"))
    yield Terms("Where the cosine comes from", tuple(terms))
