"""Every value of the view, and the pages that show it. The names in addresses are public."""

import math
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, TypeVar

from sentsim_core.datasets import catalogue
from sentsim_core.datasets.pair_file import OWN
from sentsim_core.diagnosis.selection import check_causes
from sentsim_core.differences.kinds import MATTERING
from sentsim_core.edits.what_if import EDITS
from sentsim_core.evaluation.overview import SHOWN_METRICS
from sentsim_core.evaluation.policy import Policy
from sentsim_core.exceptions import InputError, unknown
from sentsim_core.lexicon.index import POS_NAMES
from sentsim_core.lists.moves import Moves
from sentsim_core.settings import ENTAILMENT_MODELS, IC_FILES, OWN_METHOD, PRESETS, WORD_METHODS, Settings, fraction
from sentsim_core.stats.metrics import CELLS, METRICS
from sentsim_core.stats.thresholds import OBJECTIVES
from sentsim_core.text import overrides
from sentsim_core.ui import data
from sentsim_core.ui.view import Changes, Param, View
from sentsim_core.ui.visit import HELD

T = TypeVar("T")
REFERENCE = "reference"
_PRIVATE: dict[str, Any] = {"in_address": False, "private": True}


def _text(name: str, default: str = "", **options: Any) -> Param[str]:
    return Param(name, default, str, **options)


def _choice(name: str, default: str, kind: str, valid: Callable[[], Collection[str]], **options: Any) -> Param[str]:
    def parse(text: str) -> str:
        if text != default and text not in valid():
            raise unknown(kind, text, valid())
        return text

    return Param(name, default, parse, **options)


def _share(name: str, default: float) -> Param[float]:
    return Param(name, default, lambda text: fraction(name, float(text)))


def _finite(text: str) -> float:
    if not math.isfinite(float(text)):
        raise ValueError(text)
    return float(text)


def _flag(name: str, **options: Any) -> Param[bool]:
    return Param(name, False, lambda text: text.lower() in ("1", "true", "yes"), **options)


def _optional(name: str, parse: Callable[[str], T], **options: Any) -> Param[T | None]:
    return Param(name, None, lambda text: parse(text) if text else None, **options)


def _measure(name: str, default: str, **options: Any) -> Param[str]:
    return _choice(name, default, "measure", lambda: data.measures().available, **options)


def _data_set(name: str, default: str, **options: Any) -> Param[str]:
    known = _choice(name, default, "data set", lambda: [*catalogue.titles(), OWN])
    return Param(name, default, lambda text: known.parse(text.removesuffix(":test")), **options)


def _policy(text: str, *, may_tune: bool) -> Policy:
    policy = Policy.parse(text)
    known = data.measures().available
    policy.check(known, [known["sem"]])
    if policy.tuned and not may_tune:
        raise InputError("A threshold cannot be tuned on one pair.")
    return policy


def _resets(*params: Param[Any]) -> Callable[[View], Changes]:
    return lambda view: dict.fromkeys(params)


# On every page

_DEFAULT = Settings()
PRESET = _choice("preset", _DEFAULT.preset, "preset", lambda: PRESETS)
ALPHA = _share("alpha", _DEFAULT.alpha)
THETA = _share("theta", _DEFAULT.theta)
WEIGHTS = tuple(_share(f"w{letter}", weight) for letter, weight in zip("abc", _DEFAULT.weights, strict=True))
WORD_METHOD = _choice("word_method", OWN_METHOD, "word similarity method", lambda: WORD_METHODS)
IC = _choice("ic", _DEFAULT.ic, "information-content file", lambda: IC_FILES)
FIRST_SENSE = _flag("first_sense")
MIN_SIMILARITY = _share("min_word_similarity", _DEFAULT.min_word_similarity)
ENTAILMENT_MODEL = _choice("entailment_model", _DEFAULT.entailment_model, "entailment model", lambda: ENTAILMENT_MODELS)
NEURAL = _flag("neural")
PRESENT = _flag("present")
SETTINGS_OPEN = _flag("settings_open", in_address=False)
ASKED = _text("asked", in_address=False)
"""The names of the slow work that the visitor has asked for, with spaces between them."""
_NAMED_AS_SETTINGS: tuple[Param[Any], ...] = (
    PRESET,
    ALPHA,
    THETA,
    WORD_METHOD,
    IC,
    FIRST_SENSE,
    MIN_SIMILARITY,
    ENTAILMENT_MODEL,
)
SETTINGS = (*_NAMED_AS_SETTINGS, *WEIGHTS, NEURAL)
MEASURE = _measure("m", "sem")
WORK = _text("work")
KEPT_LISTS = _text("list")
"""By these a reload finds the kept pairs and the kept lists that are open."""


def settings(view: View) -> Settings:
    a, b, c = (view[weight] for weight in WEIGHTS)
    return Settings(weights=(a, b, c), **{param.name: view[param] for param in _NAMED_AS_SETTINGS})


# Compare


def _after_an_edit(side: int, view: View) -> Changes:
    """The edited sentence loses its tags, and a pair from a data set loses that data set's IDF."""
    tags = list(overrides.parse(view[TAGS]))
    tags[side] = {}
    changes: dict[Param[Any], object] = {TAGS: overrides.write(*tags), (A_ROW, B_ROW)[side]: None}
    if view[IDF] != REFERENCE and data.find(view[IDF], view[A], view[B]):
        changes[IDF] = None
    return changes


A_ROW, B_ROW = _text("a_row"), _text("b_row")
"""Where a sentence is in the visitor's own file or list, as `own_texts` writes it."""
A = _text("a", "The waiter brought hot soup.", always=True, then=partial(_after_an_edit, 0), stand_in=A_ROW)
B = _text("b", "The waiter brought cold soup.", always=True, then=partial(_after_an_edit, 1), stand_in=B_ROW)
TAGS = Param("tags", "", lambda text: overrides.write(*overrides.parse(text)))
WORD_TO_TAG = _text("word_to_tag", in_address=False)
IDF = _data_set("idf", REFERENCE)
PAIR_THRESHOLD = Param("t", Policy(), partial(_policy, may_tune=False), "compare")
COMPARE_TAB = _text("tab", "evidence", scope="compare")
EDIT = _choice("edit", "negate", "edit", lambda: EDITS)
EDIT_FROM = _choice("from", "b", "starting point", lambda: ("a", "b"))
SHARING = _flag("sharing", in_address=False)
PICKING = _flag("picking", in_address=False)
PICK_FIRST = Param("pick_first", 0, int, in_address=False)
PICK_SEARCH = _text("pick_search", in_address=False, then=_resets(PICK_FIRST))
PICK_FROM = _data_set("data", "examples", scope="compare", then=_resets(PICK_FIRST))

# Words

PARTS_OF_SPEECH = {"": "The likeliest", **POS_NAMES} | {
    a + b: f"{POS_NAMES[a]} and {POS_NAMES[b]}" for a in POS_NAMES for b in POS_NAMES if a != b
}
POS = _choice("pos", "", "part of speech", lambda: PARTS_OF_SPEECH)
FIRST_WORD = _text("w1", "car", always=True, then=_resets(POS))
SECOND_WORD = _text("w2", "truck", always=True, then=_resets(POS))
BY_METHOD = _choice("by", "lin", "word similarity method", lambda: WORD_METHODS)

# Benchmarks and Errors


PAIR = _text("pair")
"""The pair that is open on Errors. It stays open until the visitor asks for another list."""


def _filters(prefix: str) -> tuple[Param[str], Param[str], Param[str], Param[str]]:
    """A search, a kind of difference, a cause and a tag."""
    return (
        _text(f"{prefix}q", then=_resets(PAIR)),
        _choice(f"{prefix}differs", "", "kind of difference", lambda: MATTERING, then=_resets(PAIR)),
        Param(f"{prefix}cause", "", check_causes, then=_resets(PAIR)),
        _text(f"{prefix}tag", then=_resets(PAIR)),
    )


def _kinds(text: str) -> str:
    if wrong := [kind for kind in text.split() if kind not in MATTERING]:
        raise unknown("kind of difference", wrong[0], MATTERING)
    return " ".join(kind for kind in MATTERING if kind in text.split())


DATA = _data_set("data", "rte3", then=_resets(PAIR))
THRESHOLD = Param("t", Policy(), partial(_policy, may_tune=True))
OBJECTIVE = _choice("objective", "accuracy", "objective", lambda: OBJECTIVES)
BENCHMARKS_TAB = _text("tab", "table", scope="benchmarks")
ALL_DATA_SETS = _flag("all_data_sets", in_address=False)
SORT_BY = _text("sort")
METRIC = _choice("metric", "accuracy", "metric", lambda: SHOWN_METRICS)
PAPER_PART = _text("part")
PAPER_METRIC = _choice("paper_metric", "accuracy", "metric", lambda: METRICS)

KIND = _choice("kind", "fp", "kind of pair", lambda: CELLS)
FILTERS = _filters("")
"""Those of the Pairs tab."""
OTHER_FILTERS = _filters("list_")
"""Those of the lists on the other tabs, each of which opens whole."""
ERRORS_TAB = _text("tab", "pairs", scope="errors", then=_resets(PAIR, *OTHER_FILTERS))
UNFILTERED: Changes = dict.fromkeys((ERRORS_TAB, PAIR, *FILTERS))
"""Opens the first tab of Errors whole, so that a click on a count lists that many pairs."""
SIDE = _choice("side", "fixed", "side", lambda: ("fixed", "broken"), then=_resets(PAIR, *OTHER_FILTERS))
RIVAL = _measure("rival", "")
"""With none, Head to head shows Jaccard, and the report has no such section."""
RIVAL_SETTINGS = _text("rival_settings")
FIX = _choice("fix", "veto", "fix", lambda: ("veto", "first", "floor", "ic"))
SLICE = _text("slice")
SLICE_BY = _text("by", scope="errors", then=_resets(SLICE))
SLICE_RIVALS = Param("with", "", lambda text: " ".join(dict.fromkeys(text.split())))
SLICE_OF = _text("errors_of")
EQUAL_RECALL = _flag("equal_recall")
SAMPLE_SIZE = Param("sample", 50, lambda text: min(500, max(1, int(text))))
SAMPLE_FIRST = Param("sample_first", 0, int, in_address=False)
VETO_KINDS = Param("veto_kinds", "", _kinds)
FIX_FLOOR = _share("floor", 0.7)
FIX_IC = _choice("fix_ic", "semcor", "information-content file", lambda: IC_FILES)
REPORT_PAIRS = Param("report_pairs", 5, lambda text: min(100, max(0, int(text))), in_address=False)
NOTES_WITH_TEXT = _flag("notes_with_text", in_address=False)

# What is given to Your data and Lists

PAIRS_SLOT, LIST_SLOTS = "file", ("texts", "entries")
"""Each slot holds a file or a pasted text. Kept work has them under the same names."""
LIST_FIRST = Param("list_first", 0, int, in_address=False)
IS_AN_EXAMPLE = {slot: _flag(f"example_{slot}", in_address=False) for slot in (PAIRS_SLOT, *LIST_SLOTS)}
"""Whether what is pasted is ours, and unchanged. Back may put that away."""
PASTED = {
    slot: _text(f"pasted_{slot}", then=_resets(LIST_FIRST, flag), **_PRIVATE) for slot, flag in IS_AN_EXAMPLE.items()
}


def _reading(slot: str, names: str) -> dict[str, Param[Any]]:
    """By the names of `ReadOptions`. "positive" and "scores" are JSON lists."""
    numbers: dict[str, Callable[[str], object]] = {"header": int, "cutoff": _finite}
    every_name = f"sheet encoding separator quotes header {names}".split()
    return {name: _optional(f"{slot}_{name}", numbers.get(name, str), **_PRIVATE) for name in every_name}


READING = {PAIRS_SLOT: _reading(PAIRS_SLOT, "a b label id question cutoff positive scores")}
READING |= {slot: _reading(slot, "text more_texts within") for slot in LIST_SLOTS}


def _percentage(text: str) -> float:
    """The commands take 0.9 for 90%, so that is read here too."""
    number = float(text)
    if not 0 < number <= 100:
        raise InputError(f"A precision is a percentage such as 90, not {text[:20]}.")
    return round(100 * number, 9) if number <= 1 else number


# Your data


def unmoved(view: View, measure: str) -> Changes:
    """Puts this measure's band back where the advice has it."""
    return {param: view[param].without(measure) for param in (REJECT_AT, ACCEPT_ABOVE)}


REJECT_AT, ACCEPT_ABOVE = Param("low", Policy(), Policy.parse), Param("high", Policy(), Policy.parse)
"""The thresholds that were moved on the visitor's file, on whichever page."""
OWN_MEASURE = _text("m", scope="your_data")
PRECISION = Param("precision", 90.0, _percentage, then=lambda view: unmoved(view, view[OWN_MEASURE]))
EDITED = _flag("edited", in_address=False)
JOB = _choice("job", "", "job", lambda: ("threshold", "audit", "check"), scope="your_data")
"""With none, it is the job that the file suggests."""
CHECK = _choice("check", "", "check", lambda: ("same", "missing", "added"))
DIRECTED = Param[bool | None]("directed", None, bool, **_PRIVATE)
MODEL_NAME = Param[str | None]("model_name", None, str, **_PRIVATE)
GUARDED = _optional("guarded", str, **_PRIVATE)
"""The column that a model is to build on, or NO_COLUMN. By default, the first."""
AS_THE_MODEL_HAS_THEM: Changes = dict.fromkeys((MODEL_NAME, GUARDED, DIRECTED))
"""With these unset, the form for training shows the model in use."""
WORK_NAME = _optional("work_name", str, **_PRIVATE)
DELETING = _text("deleting", **_PRIVATE)
FORGETTING = _flag("forgetting", **_PRIVATE)
DELETING_MODEL = _text("deleting_model", **_PRIVATE)
FIRST_LABEL = Param("first_label", 0, int, **_PRIVATE)

# Lists

LIST_POINT = _optional("list_point", int, **_PRIVATE)
LIST_MOVES = Param("moves", Moves(), Moves.parse, **_PRIVATE)
LIST_IS_LABELLED = _flag("labelled", **_PRIVATE)
"""Whether labels on its pairs count as edits, as they did in kept work 2."""
LIST_PICKED = _text("list_picked", **_PRIVATE)
LIST_SEARCH = _text("list_search", then=_resets(LIST_FIRST), **_PRIVATE)
LIST_EDITING = (LIST_MOVES, LIST_IS_LABELLED, LIST_PICKED, LIST_SEARCH)
LIST_GROUP = _text("list_group", then=_resets(LIST_FIRST), **_PRIVATE)
"""The representative of the group that is open."""
LIST_TAB = _text("tab", scope="lists", then=_resets(LIST_FIRST, LIST_GROUP))
LIST_JOB = _text("job", "dedupe", then=_resets(LIST_TAB, LIST_FIRST))
LIST_NAME = _optional("list_name", str, **_PRIVATE)
LIST_THRESHOLDS = {
    "dedupe": Param("t", Policy(), Policy.parse, "lists"),
    "match": Param("match_t", Policy(), Policy.parse),
}
"""By job."""
LIST_MEASURE = _measure("m", "request", scope="lists", then=_resets(LIST_FIRST))
LIST_PRECISION = Param("precision", 95.0, _percentage, "lists")

# Learn

GUESS = _text("guess")
LESSON_STATE = _text("state")
"""The number of the state that the lesson's picture is in."""
LESSON_A = Param[str | None]("a", None, str, "lesson", then=_resets(GUESS, LESSON_STATE))
LESSON_B = Param[str | None]("b", None, str, "lesson", then=_resets(GUESS, LESSON_STATE))
REVEALED = _flag("reveal")
LESSON_MEASURE = _text("m", scope="lesson")
LESSON_THRESHOLD = Param("t", Policy(), partial(_policy, may_tune=False), "lesson")
_OF_A_LESSON: tuple[Param[Any], ...] = (
    *(LESSON_A, LESSON_B, LESSON_STATE, GUESS, REVEALED),
    *(LESSON_MEASURE, LESSON_THRESHOLD),
)
LESSON = _text("lesson", then=_resets(*_OF_A_LESSON))
"""With none, Learn shows the overview."""
SPOTS_FROM = _choice("data", "rte3", "data set", catalogue.titles, scope="spots")
SPOTS_SHOW = _choice("show", "fall", "view", lambda: ("fall", "flipped"))

_OF_A_PAGE: dict[str, tuple[Param[Any], ...]] = {
    "": (
        *(A, B, A_ROW, B_ROW, MEASURE, COMPARE_TAB, PAIR_THRESHOLD, IDF, TAGS, WORD_TO_TAG, EDIT, EDIT_FROM),
        *(SHARING, PICK_FROM, PICKING, PICK_SEARCH, PICK_FIRST),
    ),
    "words": (FIRST_WORD, SECOND_WORD, POS, BY_METHOD),
    "benchmarks": (
        *(BENCHMARKS_TAB, DATA, MEASURE, THRESHOLD, OBJECTIVE),
        *(SORT_BY, ALL_DATA_SETS, METRIC, PAPER_PART, PAPER_METRIC),
    ),
    "errors": (
        *(DATA, MEASURE, THRESHOLD, OBJECTIVE, ERRORS_TAB, KIND, PAIR, *FILTERS, *OTHER_FILTERS, REPORT_PAIRS),
        *(RIVAL, RIVAL_SETTINGS, FIX, VETO_KINDS, FIX_FLOOR, FIX_IC, SIDE, NOTES_WITH_TEXT),
        *(SLICE_BY, SLICE, SLICE_RIVALS, SLICE_OF, EQUAL_RECALL, SAMPLE_SIZE, SAMPLE_FIRST),
    ),
    "your_data": (
        *READING[PAIRS_SLOT].values(),
        *(JOB, PASTED[PAIRS_SLOT], IS_AN_EXAMPLE[PAIRS_SLOT], PRECISION, OWN_MEASURE, REJECT_AT, ACCEPT_ABOVE),
        *(CHECK, EDITED, DIRECTED, MODEL_NAME, GUARDED, WORK_NAME, DELETING, FORGETTING, DELETING_MODEL, FIRST_LABEL),
    ),
    "lists": (
        *(LIST_JOB, LIST_POINT, LIST_GROUP, LIST_TAB, LIST_FIRST, LIST_NAME, DELETING),
        *(LIST_MEASURE, LIST_PRECISION, *LIST_EDITING),
        *LIST_THRESHOLDS.values(),
        *(param for slot in LIST_SLOTS for param in (PASTED[slot], *READING[slot].values())),
        *(IS_AN_EXAMPLE[slot] for slot in LIST_SLOTS),
    ),
    "learn": (LESSON, *_OF_A_LESSON, SPOTS_FROM, SPOTS_SHOW),
}
PAGES = {
    path: (*params, *SETTINGS, ASKED, PRESENT, SETTINGS_OPEN, WORK, KEPT_LISTS, HELD)
    for path, params in _OF_A_PAGE.items()
}
