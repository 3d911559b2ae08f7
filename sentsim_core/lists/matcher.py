"""A list of entries, such as a FAQ, made ready to answer texts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from sentsim_core.datasets import lookup
from sentsim_core.exceptions import InputError
from sentsim_core.lists import candidates, entry_score, matches, neighbours
from sentsim_core.lists.candidates import USUAL_MEASURE, Candidates, NearPair
from sentsim_core.lists.matches import BestMatches, Search
from sentsim_core.lists.text_list import TextList, open_list
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.request import REQUEST
from sentsim_core.models.protocol import Embeddings
from sentsim_core.progress import Progress, quiet
from sentsim_core.scoring.runner import QUIET, Runner
from sentsim_core.scoring.scorer import Scorer
from sentsim_core.scoring.workers import Workers, batches
from sentsim_core.settings import Settings
from sentsim_core.stats.metrics import Bools
from sentsim_core.tables.inputs import ReadOptions

_WORTH_JUDGING = 0.35
"""A cosine."""
_COSINES_AT_ONCE = 2**24
_LEAST_VARIANCE = 0.003
"""It was chosen on HINT3's odd rows and BANKING77's training split."""


def _whitening(answers: Iterable[Embeddings]) -> Embeddings:
    """A map that shrinks the directions in which the entries of one answer differ, since those tell no answer apart."""
    deviations = np.vstack([entries - entries.mean(axis=0) for entries in answers])
    variances, directions = np.linalg.eigh(deviations.T @ deviations / len(deviations))
    return np.asarray(directions / np.sqrt(variances + _LEAST_VARIANCE), np.float32)


def _of_length_one(vectors: Embeddings) -> Embeddings:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


class _Scope:
    """The entries that a text may be compared with. Those of one answer stand together."""

    def __init__(
        self,
        by_answer: Sequence[Sequence[str]],
        vectors: Mapping[str, Embeddings],
        values: Mapping[str, frozenset[str]],
        whitening: Embeddings,
    ) -> None:
        self._plain_vectors, self._whitening = vectors, whitening
        self.entries = [entry for entries in by_answer for entry in entries]
        self._starts = np.cumsum([0, *map(len, by_answer)])
        self._vectors = _of_length_one(np.array([vectors[entry] for entry in self.entries]) @ whitening)
        self._centroids = _of_length_one(np.add.reduceat(self._vectors, self._starts[:-1]))
        self._with_values = defaultdict(list)
        for at, entry in enumerate(self.entries):
            self._with_values[values[entry]].append(at)

    def nearest(
        self, queries: Embeddings, values: Sequence[frozenset[str]], count: int
    ) -> Iterator[list[tuple[str, float, entry_score.Standing]]]:
        """For each text, the nearest entry of its likeliest answers, and one with its values.

        Each comes with its cosine and its answer's standing. An answer's likeness is the mean of the whitened cosines
        with its nearest entry and with the centre of all its entries.
        """
        whitened = _of_length_one(queries @ self._whitening)
        cosines = whitened @ self._vectors.T
        likenesses = (np.maximum.reduceat(cosines, self._starts[:-1], axis=1) + whitened @ self._centroids.T) / 2
        ranking = neighbours.highest(likenesses.copy(), min(count, len(self._centroids))).entries
        rows = zip(queries, cosines, likenesses, ranking.tolist(), values, strict=True)
        for query, of_entries, of_answers, answers, its_values in rows:
            chosen = [int(self._starts[at] + of_entries[slice(*self._starts[at : at + 2])].argmax()) for at in answers]
            if its_values and (alike := self._with_values.get(its_values)):
                chosen.append(alike[of_entries[alike].argmax()])
            standings = []
            for at in dict.fromkeys(chosen):
                answer = int(self._starts.searchsorted(at, "right")) - 1
                rival = next((other for other in answers if other != answer), answer)
                entries = int(self._starts[answer + 1] - self._starts[answer])
                standing = entry_score.standing(float(of_answers[answer]), float(of_answers[rival]), entries)
                standings.append((self.entries[at], float(query @ self._plain_vectors[self.entries[at]]), standing))
            yield standings


class Matcher:
    """Finds the best entry for a text. It is built once, and any thread may then ask it.

    >>> matcher = Matcher(["How do I turn alerts on?", "How do I turn alerts off?"])
    >>> row = matcher.match("Please turn the alerts off.")
    >>> row["match"], row["verdict"]
    ('How do I turn alerts off?', 'accept')
    """

    def __init__(
        self,
        entries: Any,
        *,
        answer: str | None = None,
        measure: str | Measure = USUAL_MEASURE,
        threshold: float | None = None,
        settings: Settings | None = None,
        jobs: Workers = 1,
        progress: Progress = quiet,
        **choices: Any,
    ) -> None:
        """`entries` is a list, a DataFrame or a file, and `answer` names its column of answers or intents."""
        self.measure, self.threshold = candidates.chosen(measure, threshold)
        candidates.check(self.measure)
        self.entries = entries if isinstance(entries, TextList) else open_list(entries, lookup.read_options(choices))
        self._answer, self._settings, items = answer, settings, self.entries.items
        if not items:
            raise InputError("The list to match against has no text that can be used. Add some.")
        self._answers = matches.answers(None, self.entries, answer)
        answers = self._answers.of_entries if self._answers and self.measure == REQUEST else {}
        grouped = defaultdict[str, defaultdict[object, list[str]]](lambda: defaultdict(list))
        for entry, item in items.items():
            grouped[item.scope][answers.get(entry, "").casefold() or (entry,)].append(entry)
        Scorer(settings, measures=[self.measure, REQUEST] if self.measure != REQUEST else [REQUEST]).fetch_models(
            progress
        )
        encoded = neighbours.encode([item.said for item in items.values()], Runner(progress, jobs))
        vectors, values = dict(zip(items, encoded, strict=True)), candidates.values_in(items, progress)
        by_scope = {scope: list(by_answer.values()) for scope, by_answer in grouped.items()}
        whitening = _whitening(np.array([vectors[entry] for entry in same]) for same in chain(*by_scope.values()))
        self._scopes = {scope: _Scope(by_answer, vectors, values, whitening) for scope, by_answer in by_scope.items()}

    def _found(self, texts: candidates.Items, runner: Runner) -> Iterator[NearPair]:
        vectors = dict(zip(texts, neighbours.encode([item.said for item in texts.values()], runner), strict=True))
        values, is_usual = candidates.values_in(texts, quiet), self.measure == REQUEST
        of_scope = defaultdict(list)
        for text, item in texts.items():
            of_scope[item.scope].append(text)
        for scope, asked in ((self._scopes[name], asked) for name, asked in of_scope.items() if name in self._scopes):
            for batch in batches(asked, max(1, _COSINES_AT_ONCE // len(scope.entries))):
                runner.progress(1, "Finding the nearest")
                queries = np.array([vectors[text] for text in batch])
                nearest = scope.nearest(queries, [values[text] for text in batch], 2 if is_usual else 3)
                for text, entries in zip(batch, nearest, strict=True):
                    for entry, cosine, standing in entries:
                        own_scores = tuple(standing._asdict().items()) if is_usual else ()
                        yield NearPair(text, entry, cosine, is_usual or cosine > _WORTH_JUDGING, own_scores)

    def _ranked(self, judged: Candidates) -> dict[str, list[int]]:
        """The best entry is the likeliest that the measure accepts at its own threshold, or else the likeliest."""
        ranked = defaultdict(list)
        for at in np.argsort(~judged.similar(candidates.default_threshold(self.measure)), kind="stable").tolist():
            ranked[judged.pairs[at][0]].append(at)
        return dict(ranked)

    def search(self, listed: TextList, runner: Runner = QUIET) -> Search:
        texts, entries = listed.items, self.entries.items
        if len({(len(item.fields), bool(item.scope)) for item in (*texts.values(), next(iter(entries.values())))}) > 1:
            raise InputError(
                "Only one list has a second column, or one to compare within. Choose it for both, or neither."
            )

        def are_best(judged: Candidates) -> Bools:
            return np.isin(range(len(judged.pairs)), [best for best, *_ in self._ranked(judged).values()])

        nearest = list(self._found(texts, runner.step(0, 0.3)))
        items = {**{found.b: entries[found.b] for found in nearest}, **texts}
        judge = entry_score.ENTRY if self.measure == REQUEST else self.measure
        judged = candidates.judge(nearest, items, judge, self._settings, runner.step(0.3, 1), are_best)
        return Search(judged, self._ranked(judged), entries)

    def match_all(self, listed: TextList, runner: Runner = QUIET) -> BestMatches:
        if not listed.items:
            raise InputError("The list to match has no text that can be used. Add some.")
        answers = matches.answers(listed, self.entries, self._answer)
        return BestMatches(listed, self.search(listed, runner), answers, self.threshold, {})

    def match(self, text: str | Sequence[str], *, within: str | None = None) -> dict[str, Any]:
        """A row of `sentsim match`. Where the entries have several columns, give a text for each."""
        cells = [text] if isinstance(text, str) else text
        if not (isinstance(cells, Sequence) and cells and all(isinstance(cell, str) for cell in cells)):
            raise InputError(f"Give the text to match as a string, not as {type(text).__name__}.")
        columns = {str(at): [cell] for at, cell in enumerate([*cells, *filter(None, [within])], 1)}
        first, *more = list(columns)[: len(cells)]
        options = ReadOptions(text=first, more_texts=tuple(more), within=str(len(columns)) if within else None)
        listed = open_list(pd.DataFrame(columns | {"row": [1]}, dtype=object), options)
        matching = BestMatches(listed, self.search(listed), self._answers, self.threshold, {})
        return dict(zip(matching.headings, next(matching.added()), strict=True))
