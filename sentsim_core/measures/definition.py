"""What a measure is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from sentsim_core.differences.result import Diff
from sentsim_core.evidence import Result
from sentsim_core.exceptions import ModelUnavailableError, SentSimError
from sentsim_core.pair import Pair
from sentsim_core.scale import UNIT, Scale
from sentsim_core.settings import VECTORS, Settings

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
    scale: Scale = UNIT
    own_score: str = ""
    """The id of the user's column that it is, or that it builds on. A pair without that has no score."""
    reads: str = "content"
    """Which words it looks at: "content", "all", "phrases", or "text" for the raw sentences."""
    needs: tuple[str, ...] = ()
    """What else its score depends on: "idf", "wordnet", "preset", the pair's "encoder" or "entailment" model,
    the "verdict" with its second model, the "small" entailment model whatever was chosen, or the neural "extra".
    """
    uses_tags: bool = True
    """Whether its score needs the tagger."""
    cut: Callable[[Pair], str] | None = None
    """Says what of a pair lies past a model's length, if anything does."""
    is_opaque: bool = False
    """Whether its evidence cannot show a cause, so that leaving out words must."""
    typical: Mapping[str, Sequence[float]] = field(default_factory=dict, hash=False)
    """For some kinds of pair, the percentiles of its scores, from 0 to 100."""
    version: str = ""
    """For a measure whose code or weights are not ours: changes whenever its scores may."""
    trained_on: tuple[str, ...] = ()
    """The names of data sets on which its results say little, and the fingerprints of some of their pairs."""
    flags: tuple[str, ...] = ()
    """What a command needs to know of it, such as its plug-in."""
    file: str = ""
    """A model's file or name, if that is what it was named by."""
    warm: Callable[[Sequence[Pair]], None] | None = None
    """Called with a batch before its pairs are scored one by one."""
    verdict: Callable[[Pair], Diff] | None = None
    """For a measure that is made from a verdict: gives that."""
    is_shown: bool = True
    """Whether the app scores it unasked."""
    list_threshold: float | None = None
    """For lists, where every text meets its nearest of many. By default, `threshold`."""
    load: "Callable[[], Measure] | None" = field(default=None, compare=False)
    """For a model that the user named: loads it, and returns this measure with its revision and its thresholds."""

    def needs_the_encoder(self, settings: Settings) -> bool:
        return "encoder" in self.needs or ("wordnet" in self.needs and settings.word_method == VECTORS)

    @property
    def label(self) -> str:
        """Its title with its id, for a menu."""
        return self.id if self.title == self.id else f"{self.title} ({self.id})"

    @property
    def is_slow(self) -> bool:
        """Whether it takes tens of milliseconds a pair."""
        return "entailment" in self.needs or "extra" in self.needs

    def loaded(self) -> "Measure":
        """Ready to score. If its model cannot be had, scoring says why."""
        try:
            return self.load() if self.load else self
        except ModelUnavailableError:
            return self

    @property
    def is_a_column(self) -> bool:
        """Whether its scores were read from the user's file."""
        return self.own_score == self.id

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
