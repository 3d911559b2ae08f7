"""One pair in two stages, so that the quick scores never wait for the entailment model."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait

from sentsim_core.differences import texts, verdict
from sentsim_core.measures import nli
from sentsim_core.measures.meaning import MEANING
from sentsim_core.pair import OwnScores, Pair
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer

_readers = ThreadPoolExecutor(2, "entailment")
Tags = tuple[Mapping[int, str], Mapping[int, str]]


class StagedComparison:
    """The entailment model reads the pair in another thread, while the other measures are scored."""

    def __init__(self, scorer: Scorer, a: str, b: str, tags: Tags, own_scores: OwnScores) -> None:
        self.is_unfinished = False
        self._given = (scorer.signature, scorer.measures, a, b, tags, own_scores)
        self._scorer = scorer
        self._quick = scorer.only(one for one in scorer.measures if "entailment" not in one.needs)
        self._scored = scorer.begin(a, b, tags_a=tags[0], tags_b=tags[1], own_scores=own_scores)
        self._reading = _readers.submit(self._read, self._scored.pair) if scorer.entailment else None

    def is_of(self, scorer: Scorer, a: str, b: str, tags: Tags, own_scores: OwnScores) -> bool:
        """Whether it has just these scores, so that nothing need be scored again."""
        return not self._scored.failures and self._given == (scorer.signature, scorer.measures, a, b, tags, own_scores)

    def _read(self, pair: Pair) -> None:
        """The model remembers its answers."""
        is_judged = MEANING in self._scorer.measures
        asked = verdict.questions(pair) if is_judged and texts.has_one_sentence_each(pair) else []
        pair.entailment.predict([*asked, nli.question(pair)])
        if is_judged:
            texts.diff(pair)

    def so_far(self) -> Comparison:
        """The comparison with all the measures, or else without those whose model is still reading."""
        if not self._scored.results:
            self._scored = self._quick.completed(self._scored)
        self.is_unfinished = bool(self._reading and not self._reading.done())
        if not self.is_unfinished:
            self._scored = self._scorer.completed(self._scored)
        return self._scored

    def wait(self) -> None:
        """Waits until the model has read the pair."""
        if self._reading:
            wait([self._reading])
