"""One pair in two stages, so that the quick scores never wait for the entailment model."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait

from sentsim_core.differences import verdict
from sentsim_core.measures import nli
from sentsim_core.measures.meaning import MEANING
from sentsim_core.pair import OwnScores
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
        model = scorer.entailment
        asked = verdict.questions(self._begun.pair) if MEANING in scorer.measures else []
        self._reading = _readers.submit(model.predict, [*asked, nli.question(self._begun.pair)]) if model else None

    def so_far(self) -> Comparison:
        """With all the measures, or else without those whose model is still reading."""
        quick = self._quick.completed(self._begun)
        self.is_unfinished = bool(self._reading and wait([self._reading], _GRACE_SECONDS).not_done)
        return quick if self.is_unfinished else self._scorer.completed(quick)

    def wait(self) -> None:
        """Until the model has read the pair. It remembers its answer."""
        if self._reading:
            wait([self._reading])
