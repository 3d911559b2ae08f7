"""One pair in two stages, so that nobody's quick scores wait for the entailment model."""

import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager

from sentsim_core.differences import texts
from sentsim_core.measures import nli
from sentsim_core.measures.meaning import MEANING
from sentsim_core.pair import OwnScores, Pair
from sentsim_core.scoring.comparison import Comparison
from sentsim_core.scoring.scorer import Scorer

Tags = tuple[Mapping[int, str], Mapping[int, str]]
_MOST_SECONDS_TO_GIVE_WAY = 1.0


class _QuickWork:
    """The pairs whose quick scores are being worked out."""

    def __init__(self) -> None:
        self._owners: list[object] = []
        self._changed = threading.Condition()

    @contextmanager
    def of(self, owner: object) -> Iterator[None]:
        with self._changed:
            self._owners.append(owner)
        try:
            yield
        finally:
            with self._changed:
                self._owners.remove(owner)
                self._changed.notify_all()

    def give_way(self, owner: object) -> None:
        """Waits a little for everybody else's to be done."""
        with self._changed:
            self._changed.wait_for(lambda: all(one is owner for one in self._owners), _MOST_SECONDS_TO_GIVE_WAY)


_quick_work = _QuickWork()
# A queue each, so that two sentences never stand behind two paragraphs.
_reader_of_sentences = ThreadPoolExecutor(1, "sentences")
_reader_of_paragraphs = ThreadPoolExecutor(1, "paragraphs")


class StagedComparison:
    """The entailment model reads the pair in another thread, while the other measures are scored."""

    def __init__(
        self, scorer: Scorer, a: str, b: str, tags: Tags, own_scores: OwnScores, is_wanted: Callable[[], bool]
    ) -> None:
        self.is_unfinished = False
        self._is_wanted = is_wanted
        self._is_cancelled = False
        self._given = (scorer.signature, scorer.measures, a, b, tags, own_scores)
        self._scorer = scorer
        quick = scorer.only(one for one in scorer.measures if "entailment" not in one.needs)
        with _quick_work.of(self):
            begun = scorer.begin(a, b, tags_a=tags[0], tags_b=tags[1], own_scores=own_scores)
            reader = _reader_of_sentences if texts.has_one_sentence_each(begun.pair) else _reader_of_paragraphs
            self._reading = reader.submit(self._read, begun.pair) if scorer.entailment_models else None
            self._scored = quick.completed(begun)

    def is_of(self, scorer: Scorer, a: str, b: str, tags: Tags, own_scores: OwnScores) -> bool:
        """Whether it has just these scores, so that nothing need be scored again."""
        is_whole = not (self._scored.failures or self._is_cancelled)
        return is_whole and self._given == (scorer.signature, scorer.measures, a, b, tags, own_scores)

    def _stop_if_unwanted(self, done: float = 0, doing: str = "") -> None:
        if self._is_cancelled or not self._is_wanted():
            self._is_cancelled = True
            raise CancelledError

    def _read(self, pair: Pair) -> None:
        """The model remembers its answers."""
        _quick_work.give_way(self)
        self._stop_if_unwanted()
        if MEANING in self._scorer.measures:
            texts.judge(pair, progress=self._stop_if_unwanted)
        pair.entailment.first.predict([nli.question(pair)])

    def so_far(self) -> Comparison:
        """The comparison with all the measures, or else without those whose model is still reading."""
        self.is_unfinished = bool(self._reading and not self._reading.done())
        if not self.is_unfinished:
            self._scored = self._scorer.completed(self._scored)
        return self._scored

    def cancel(self) -> None:
        """Gives up the pair's place in the queue for the model, or stops the reading at its next step."""
        self._is_cancelled = self._is_cancelled or bool(self._reading and not self._reading.done())

    def wait(self) -> None:
        """Waits until the model has read the pair, and it is the verdict's turn to be drawn."""
        if self._reading:
            wait([self._reading])
        _quick_work.give_way(self)
