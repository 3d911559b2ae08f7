"""What a measure is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sentsim_core.errors import SentSimError
from sentsim_core.evidence import Result
from sentsim_core.pair import Pair

PAPER_2008 = "Achananuparp, Hu and Shen 2008"
PAPER_2009 = "The 2009 paper on sentence similarity from different aspects (ICMLC 2009)"


class MeasureFailure(SentSimError):
    """A measure from outside SentSim could not give a score. The others go on."""


@dataclass(frozen=True, kw_only=True)
class Measure:
    """A function from a pair to a result, and what the app says about it."""

    id: str
    title: str
    family: str
    summary: str
    """One plain sentence on what it does."""
    formula: str
    citation: str
    function: Callable[[Pair], Result]
    symmetric: bool
    """Whether exchanging the sentences never changes the score."""
    when_zero: str
    """What a score of 0 means."""
    threshold: float = 0.5
    reads: str = "content"
    """Which words it looks at: "content", "all", "phrases", or "text" for the raw sentences."""
    needs: tuple[str, ...] = ()
    """What else its score depends on: "idf", "wordnet", "preset", "model"."""
    version: str = ""
    """For a measure whose code or weights are not ours: changes whenever its scores may."""
    trained_on: tuple[str, ...] = ()
    """The names of data sets on which its results say little, and the fingerprints of some of their pairs."""
    flags: tuple[str, ...] = ()
    """What a command needs to know of it, such as its plug-in."""
    file: str = ""
    """The model's file, if that is what it was named by."""
    warm: Callable[[Sequence[Pair]], None] | None = None
    """Called with a batch before its pairs are scored one by one."""

    @property
    def argument(self) -> str:
        """What names it on the command line."""
        return self.file or self.id


def column(name: str, value: Callable[[Pair], float]) -> Measure:
    """Any number from 0 to 1 about a pair, dressed as a measure so that it is batched and cached like one."""
    return Measure(
        id=name,
        title=name,
        family="",
        summary="",
        formula="",
        citation="",
        when_zero="",
        symmetric=False,
        function=lambda pair: Result(value(pair)),
    )
