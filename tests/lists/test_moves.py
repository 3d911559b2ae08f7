import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sentsim_core.lists.candidates import Candidates
from sentsim_core.lists.grouping import Grouping
from sentsim_core.lists.moves import APART, NEW, Moves, key_of
from sentsim_core.lists.text_list import open_list
from sentsim_core.measures.request import REQUEST
from sentsim_core.tables.inputs import ReadOptions

TEXTS = "pqrxyz"
LISTED = open_list([*TEXTS], ReadOptions())
PAIRS = [("q", "p"), ("r", "p"), ("r", "q"), ("y", "x"), ("y", "r"), ("z", "p")]
SCORES = np.array([0.9, 0.8, 0.99, 0.9, 0.4, np.nan])
FOUND = Candidates(REQUEST, PAIRS, np.nan_to_num(SCORES), SCORES, [""] * 6, [""] * 6, "")
EDITS = st.lists(
    st.tuples(st.sets(st.sampled_from(TEXTS), min_size=1), st.sampled_from([NEW, APART, *TEXTS])), max_size=5
)
THRESHOLDS = st.sampled_from([0.3, 0.5, 0.85, 1])


def grouped(moves, threshold=0.5):
    return Grouping(LISTED, FOUND, threshold, Moves.parse(str(moves)))


def together(grouping, among):
    return {(a, b) for a in among for b in among if grouping.representatives[a] == grouping.representatives[b]}


def moved(moves, rows, to, threshold=0.5):
    return moves.with_move(map(key_of, rows), grouped(moves, threshold).places.get(to, to))


@given(EDITS, THRESHOLDS)
def test_no_edit_and_no_undo_moves_a_row_that_it_does_not_name(edits, threshold):
    moves = Moves()
    for rows, to in edits:
        before, moves, others = grouped(moves, threshold), moved(moves, rows, to, threshold), set(TEXTS) - rows
        after = grouped(moves, threshold)
        assert together(after, others) == together(before, others)
        company = {text for text in others if to in TEXTS and before.places[text] == before.places[to]}
        for row in rows:
            expected = {row} if to == APART else rows | company
            assert {text for text in TEXTS if after.places[text] == after.places[row]} == expected
    for (rows, _), move in zip(edits, moves.in_order, strict=True):
        others = set(TEXTS) - rows
        assert together(grouped(moves.without(move.id), threshold), others) == together(
            grouped(moves, threshold), others
        )


@given(THRESHOLDS)
def test_an_edit_outlasts_the_threshold(threshold):
    grouping = grouped(moved(moved(Moves(), "q", NEW), "z", "x"), threshold)
    assert together(grouping, "pq") == {("p", "p"), ("q", "q")} and grouping.places["z"] == grouping.places["x"]


def test_a_score_is_against_the_rows_own_representative_or_there_is_none():
    _, *rows = grouped(moved(moved(Moves(), "p", NEW), "z", "x")).rows()
    assert [(row[0], *row[2:4], row[-1]) for row in rows] == [
        ("p", "p", 1, "a person"),
        ("q", "q", 1, "the score"),
        ("r", "q", 0.99, "the score"),
        ("x", "x", 1, "the score"),
        ("y", "x", 0.9, "the score"),
        ("z", "x", None, "a person"),
    ]


def test_the_labels_of_a_list_from_kept_work_2_give_the_groups_that_they_gave():
    def leaders(labels, moves=Moves()):  # noqa: B008
        return "".join(grouped(moves).with_labels(labels).representatives.values())

    assert (leaders({}), leaders({0: False}), leaders({4: True})) == ("pppxxz", "pqpxxz", "pppppz")
    (inherited,) = grouped(Moves()).with_labels({0: False}).moves.in_order
    assert leaders({0: False}, Moves().without(inherited.id)) == "pppxxz"
