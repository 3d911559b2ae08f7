"""A column of the user's own scores, as a measure."""

import re
from functools import partial

from sentsim_core.evidence import Note, Result
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.registry import ALWAYS_SIMILAR
from sentsim_core.pair import Pair
from sentsim_core.scale import Scale


def id_for(heading: str) -> str:
    """The heading, but for the marks that part a list of thresholds."""
    name = " ".join(re.sub("[,=]", "_", heading).split())
    return f"your_{name}" if name == ALWAYS_SIMILAR else name


def _read(name: str, pair: Pair) -> Result:
    why = Note(
        "It comes from your file, so SentSim cannot see how it came about. What differs may show what it missed."
    )
    return Result(pair.own_scores[name], [why])


def measure(name: str, scale: Scale, threshold: float) -> Measure:
    return Measure(
        id=name,
        title=name,
        family="Your scores",
        summary=f"Your own score. {'Lower' if scale.lower_is_similar else 'Higher'} is more similar.",
        formula="a column of your file",
        citation="Your own model",
        function=partial(_read, name),
        symmetric=False,
        when_zero="Your file says so.",
        threshold=threshold,
        scale=scale,
        own_score=name,
        reads="text",
        uses_tags=False,
    )
