"""Every measure, by id."""

from collections.abc import Iterable

from sentsim_core.errors import unknown
from sentsim_core.measures import aspects, baselines, linguistic, overlap, tfidf
from sentsim_core.measures.record import Measure

OF_2008 = (*overlap.MEASURES, *tfidf.MEASURES, *linguistic.MEASURES)
CLASSICAL = (*OF_2008, *aspects.MEASURES, *baselines.MEASURES)


def available() -> dict[str, Measure]:
    """All that can be asked for."""
    return {measure.id: measure for measure in CLASSICAL}


def defaults() -> tuple[Measure, ...]:
    """What the commands and the Python API run when no measure is named."""
    return CLASSICAL


def shown() -> tuple[Measure, ...]:
    """What the app shows unasked."""
    return CLASSICAL


def find(name: str) -> Measure:
    known = available()
    if name not in known:
        raise unknown("measure", name, known)
    return known[name]


def choose(wanted: Iterable[str | Measure] | str | None) -> tuple[Measure, ...]:
    """The measures with these ids, each once, or the defaults."""
    named = [wanted] if isinstance(wanted, str) else wanted or ()
    chosen = [one if isinstance(one, Measure) else find(one) for one in named]
    return tuple({measure.id: measure for measure in chosen}.values()) or defaults()
