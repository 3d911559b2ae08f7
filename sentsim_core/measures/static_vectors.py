"""Measures on one fixed vector for each content word."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from sentsim_core.evidence import SAME_WORD, SHARES, Alignment, Evidence, Grid, Link, Note, Result
from sentsim_core.measures import shares
from sentsim_core.measures.calibration import THRESHOLDS
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.explaining import calculation
from sentsim_core.measures.shares import Floats
from sentsim_core.models import words
from sentsim_core.pair import Pair, once_per_pair


def warm(pairs: Sequence[Pair]) -> None:
    if pairs:
        every_word = [word for pair in pairs for word in pair.joint]
        words.static_vectors(pairs[0].encoder, every_word)


@once_per_pair
def _vectors(pair: Pair, side: int) -> Floats:
    """A row for each content token."""
    return words.static_vectors(pair.encoder, [token.word for token in pair.sides[side].content]).astype(float)


def word_vectors(pair: Pair) -> Result:
    a, b = _vectors(pair, 0).mean(axis=0), _vectors(pair, 1).mean(axis=0)
    cosine = float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b)))

    def evidence() -> Iterator[Evidence]:
        yield calculation("min(1, max(0, cosine))", cosine=(cosine, "of the two means of the content words' vectors"))
        in_a, in_b = (shares.Parts(sentence.content, _vectors(pair, side)) for side, sentence in enumerate(pair.sides))
        yield from shares.of_the_cosine(in_a, in_b)
        yield Note(words.ABOUT)

    return Result(min(1.0, max(0.0, cosine)), evidence)


def _cheapest_plan(costs: Floats) -> Floats:
    """How much weight to move from each row to each column, when all rows weigh alike and so do all columns."""
    from scipy import optimize, sparse

    rows, columns = costs.shape
    if rows == columns:
        plan = np.zeros_like(costs)
        plan[optimize.linear_sum_assignment(costs)] = 1 / rows
        return plan
    # In whole units, so that the solver's answer is exact: each row sends `columns`, and each column takes `rows`.
    cells = np.arange(rows * columns)
    ends = np.concatenate([cells // columns, rows + cells % columns])
    sums = sparse.csc_array((np.ones(2 * len(cells)), (ends, np.tile(cells, 2))))
    totals = np.repeat([columns, rows], [rows, columns])
    units = optimize.milp(costs.ravel(), constraints=(sums, totals, totals), options={"presolve": False}).x
    return np.asarray(units.round().reshape(rows, columns) / (rows * columns))


def wmd(pair: Pair) -> Result:
    from scipy.spatial.distance import cdist

    costs = cdist(_vectors(pair, 0), _vectors(pair, 1))
    plan = _cheapest_plan(costs)
    distance = float((plan * costs).sum())

    def move(row: int, column: int) -> Link:
        one, other, cost, weight = pair.a.content[row], pair.b.content[column], costs[row, column], plan[row, column]
        reason = SAME_WORD if one.word == other.word else f"{weight:.0%} of the weight moves a distance of {cost:.2f}"
        return Link(0, one.position, one.word, other.position, other.word, float(1 - cost / 2), float(weight), reason)

    def evidence() -> Iterator[Evidence]:
        yield calculation(
            "1 - distance / 2", distance=(distance, "the least work that moves A's words onto B's; at most 2")
        )
        rows, columns = (tuple(token.position for token in sentence.content) for sentence in pair.sides)
        grid = Grid(rows, columns, tuple(map(tuple, plan.tolist())))
        moves = tuple(move(row, column) for row, column in np.argwhere(plan).tolist())
        yield Alignment("The transport plan: how much of A's weight goes where", moves, SHARES, grid)
        yield Note(words.ABOUT)

    return Result(1 - distance / 2, evidence)


_measure = partial(Measure, family="Vectors", symmetric=True, needs=("encoder",), warm=warm)
MEASURES = (
    _measure(
        id="word_vectors",
        title="Mean word vector",
        summary="Averages the vectors of each sentence's content words, and takes the cosine. Order is lost.",
        formula="max(0, cos(mean vector of A's content words, that of B's))",
        citation="Static vectors from the sentence encoder",
        function=word_vectors,
        threshold=THRESHOLDS["word_vectors"],
        when_zero="The two mean vectors point apart.",
    ),
    _measure(
        id="wmd",
        title="Word Mover's",
        summary="How little work it takes to move one sentence's word vectors onto the other's.",
        formula="1 − Word Mover's Distance ÷ 2, between unit vectors, with equal weight a content token",
        citation="Kusner, Sun, Kolkin and Weinberger 2015",
        function=wmd,
        threshold=THRESHOLDS["wmd"],
        when_zero="Every vector in A points straight away from every one in B.",
    ),
)
