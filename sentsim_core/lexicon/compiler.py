"""Reads WordNet 3.0 and its information content with NLTK, once, and makes the arrays of the index.

Nothing else uses NLTK's reader: it takes seconds to build, and gives wrong answers under threads.
"""

import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import POS_LIST, Synset, WordNetCorpusReader, WordNetICCorpusReader
from numpy.typing import NDArray

from sentsim_core.resources import language
from sentsim_core.settings import IC_FILES
from sentsim_core.storage.files import Arrays
from sentsim_core.storage.packed import pack_lines, pack_rows

_EXCEPTION_FILES = {"n": "noun.exc", "v": "verb.exc", "a": "adj.exc", "r": "adv.exc"}


class _EnglishReader(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK would load a second WordNet here, to map other languages' data onto this one."""


def readers() -> tuple[WordNetCorpusReader, WordNetICCorpusReader]:
    """NLTK's readers of our verified copies."""
    language.fetch()
    corpora = language.corpora_folder()
    nltk.data.path.append(str(corpora.parent))  # NLTK reads nothing outside these folders.
    with warnings.catch_warnings(action="ignore"):  # It warns that it was given no other languages.
        words = _EnglishReader(str(corpora / "wordnet"), omw_reader=None)
    return words, WordNetICCorpusReader(str(corpora / "wordnet_ic"), r".*\.dat")


def _part_of_speech(synset: Synset) -> str:
    """A satellite is an adjective."""
    return "a" if synset.pos() == "s" else str(synset.pos())


def _depths(parents: Sequence[Sequence[int]], pick: Callable[[list[int]], int]) -> NDArray[np.int8]:
    """Each synset's least or greatest distance from a root. The verbs inhibit and restrain form a cycle."""
    climbing: set[int] = set()

    @cache
    def depth(synset: int) -> int:
        climbing.add(synset)
        above = [depth(parent) for parent in parents[synset] if parent not in climbing]
        climbing.remove(synset)
        return 1 + pick(above) if above else 0

    return np.array([depth(synset) for synset in range(len(parents))], dtype=np.int8)


def _information_content(places: Sequence[tuple[str, int]], counts: Any) -> NDArray[np.float64]:
    """−ln(count ÷ the count of all roots of that part of speech), and −1 where there is no count."""
    content = np.full(len(places), -1.0)
    for number, (pos, offset) in enumerate(places):
        if count := counts.get(pos, {}).get(offset):
            content[number] = abs(np.log(count / counts[pos][0]))
    return content


def _derivations(synsets: Sequence[Synset]) -> list[str]:
    related = defaultdict(set)
    for lemma in (lemma for synset in synsets for lemma in synset.lemmas()):
        for other in lemma.derivationally_related_forms() + lemma.pertainyms():
            related[lemma.name().lower()].add(other.name().lower())
            related[other.name().lower()].add(lemma.name().lower())
    return [" ".join([name, *sorted(others)]) for name, others in related.items()]


def compile_index() -> Arrays:
    words, information = readers()
    synsets = [synset for pos in POS_LIST for synset in words.all_synsets(pos)]
    numbers = {synset: number for number, synset in enumerate(synsets)}
    places = [(_part_of_speech(synset), synset.offset()) for synset in synsets]

    def numbered(some: Sequence[Synset]) -> list[int]:
        return list(dict.fromkeys(numbers[synset] for synset in some))

    senses = {
        pos + name: numbered([lemma.synset() for lemma in words.lemmas(name, pos)])
        for pos in POS_LIST
        for name in words.all_lemma_names(pos)
    }
    parents = [sorted(numbered(synset.hypernyms() + synset.instance_hypernyms())) for synset in synsets]
    exceptions = [pos + line for pos, file in _EXCEPTION_FILES.items() for line in words.raw(file).splitlines()]
    antonyms = [
        f"{_part_of_speech(synset)}{lemma.name()} {opposite.name()} {number}".lower()
        for number, synset in enumerate(synsets)
        for lemma in synset.lemmas()
        for opposite in lemma.antonyms()
    ]
    return {
        "lemmas": pack_lines(senses),
        **pack_rows("senses", list(senses.values())),
        **pack_rows("parents", parents),
        **pack_rows("alike", [sorted(numbered(synset.similar_tos() + synset.verb_groups())) for synset in synsets]),
        "least_depth": _depths(parents, min),
        "greatest_depth": _depths(parents, max),
        "names": pack_lines(synset.name() for synset in synsets),
        "members": pack_lines(" ".join(synset.lemma_names()) for synset in synsets),
        "definitions": pack_lines(synset.definition().strip(" ;:") for synset in synsets),
        "examples": pack_lines(example for synset in synsets for example in synset.examples() if example),
        "exceptions": pack_lines(exceptions),
        "antonyms": pack_lines(antonyms),
        "derivations": pack_lines(_derivations(synsets)),
        **{f"ic_{name}": _information_content(places, information.ic(f"ic-{name}.dat")) for name in IC_FILES},
    }
