"""One pair in two stages, so that the quick scores never wait for the entailment model."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait

from sentsim_core.differences import texts, verdict
from sentsim_core.measures import nli
from sentsim_core.measures.meaning import MEANING
from sentsim_core.pair import OwnScores, Pair
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer

_GRACE_SECONDS = 0.03
"""Drawing a page twice takes longer than this."""
_readers = ThreadPoolExecutor(2, "entailment")


class StagedComparison:
    """The entailment model reads the pair in another thread, while the other measures are scored."""

    def __init__(
        self, scorer: Scorer, a: str, b: str, tags: tuple[Mapping[int, str], Mapping[int, str]], own_scores: OwnScores
    ) -> None:
        self.is_unfinished = False
        self._scorer = scorer
        self._quick = scorer.only(one for one in scorer.measures if "entailment" not in one.needs)
        self._begun = scorer.begin(a, b, tags_a=tags[0], tags_b=tags[1], own_scores=own_scores)
        self._reading = _readers.submit(self._read, self._begun.pair) if scorer.entailment else None

    def _read(self, pair: Pair) -> None:
        """The model remembers its answers."""
        is_judged = MEANING in self._scorer.measures
        asked = verdict.questions(pair) if is_judged and texts.has_one_sentence_each(pair) else []
        pair.entailment.predict([*asked, nli.question(pair)])
        if is_judged:
            texts.diff(pair)

    def so_far(self) -> Comparison:
        """With all the measures, or else without those whose model is still reading."""
        quick = self._quick.completed(self._begun)
        self.is_unfinished = bool(self._reading and wait([self._reading], _GRACE_SECONDS).not_done)
        return quick if self.is_unfinished else self._scorer.completed(quick)

    def wait(self) -> None:
        """Until the model has read the pair."""
        if self._reading:
            wait([self._reading])
