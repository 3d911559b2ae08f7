"""The compiled WordNet. Nothing in it changes after loading, so any number of threads may read it."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from sentsim_core.storage import files
from sentsim_core.storage.once import Once
from sentsim_core.storage.packed import PackedRows, unpack_lines

FILE = "wordnet-3.npz"
POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

# WordNet's rules for undoing an inflection: an ending, and what takes its place.
_ENDINGS = {
    "n": (("s", ""), ("ses", "s"), ("ves", "f"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
          ("men", "man"), ("ies", "y")),
    "v": (("s", ""), ("ies", "y"), ("es", "e"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "a": (("er", ""), ("est", ""), ("er", "e"), ("est", "e")),
}  # fmt: skip


class WordNet:
    """Synsets are numbers. A word is lower case, and a part of speech is n, v, a or r."""

    def __init__(self, arrays: files.Arrays) -> None:
        self._arrays = arrays
        lemmas = unpack_lines(arrays["lemmas"])
        self._lemmas = dict(zip(lemmas, range(len(lemmas)), strict=True))
        self._senses = PackedRows(arrays, "senses")
        self.parents = PackedRows(arrays, "parents")
        self.alike = PackedRows(arrays, "alike")
        """For each synset: the adjectives that are similar to it, or the verbs of its group."""
        self.least_depth = arrays["least_depth"].tobytes()
        self.greatest_depth = arrays["greatest_depth"].tobytes()
        self.exceptions: Mapping[str, Sequence[str]] = {
            form: bases for form, *bases in map(str.split, unpack_lines(arrays["exceptions"]))
        }
        self.senses = lru_cache(maxsize=50_000)(self._find_senses)
        self.ancestors = lru_cache(maxsize=None)(self._find_ancestors)

    def has(self, lemma: str, pos: str) -> bool:
        return bool(pos) and pos + lemma in self._lemmas

    def base_forms(self, word: str, pos: str) -> list[str]:
        """The dictionary forms that the word may be, itself first."""
        bases = self.exceptions.get(pos + word) or self._without_ending(word, pos)
        return [form for form in dict.fromkeys([word, *bases]) if self.has(form, pos)]

    def _without_ending(self, word: str, pos: str) -> list[str]:
        """By the first rule that gives a word. NLTK keeps every one, and so takes "rated" for "rat"."""
        if pos == "n" and (len(word) <= 2 or word.endswith("ss")):
            return []
        if len(word) == 3 and self.has(word, pos):
            return []  # "gas" is no plural of the symbol Ga, nor "bed" the past of "be".
        for ending, instead in _ENDINGS.get(pos, ()):
            base = word.removesuffix(ending) + instead
            if word.endswith(ending) and self.has(base, pos):
                return [base]
        return []

    def lemma_senses(self, lemma: str, pos: str) -> list[int]:
        """The synsets of one dictionary form, most common first."""
        return self._senses[self._lemmas[pos + lemma]]

    def _find_senses(self, word: str, pos: str, first_only: bool = False) -> tuple[int, ...]:
        """The word's synsets, or only the first of each dictionary form that it may be."""
        rows = [self.lemma_senses(form, pos) for form in self.base_forms(word, pos)]
        return tuple(dict.fromkeys([sense for row in rows for sense in (row[:1] if first_only else row)]))

    def sense_number(self, word: str, pos: str, synset: int) -> int:
        """1 for a word's most common sense, 2 for the next, and so on."""
        rows = [self.lemma_senses(form, pos) for form in self.base_forms(word, pos)]
        return min(row.index(synset) for row in rows if synset in row) + 1

    def parts_of_speech(self, word: str) -> list[str]:
        return [pos for pos in POS_NAMES if self.senses(word, pos)]

    def _find_ancestors(self, synset: int) -> Mapping[int, int]:
        """The synset and all above it, each with the fewest steps up to it."""
        steps = {synset: 0}
        queue = [synset]
        for below in queue:
            for parent in self.parents[below]:
                if parent not in steps:
                    steps[parent] = steps[below] + 1
                    queue.append(parent)
        return steps

    def path_up(self, synset: int, ancestor: int) -> list[int]:
        """A shortest path from a synset up to an ancestor, with both ends."""
        path = [synset]
        while path[-1] != ancestor:
            leading = [parent for parent in self.parents[path[-1]] if ancestor in self.ancestors(parent)]
            path.append(min(leading, key=lambda parent: self.ancestors(parent)[ancestor]))
        return path

    def information_content(self, file: str) -> Sequence[float]:
        """Each synset's information content, and −1 where the corpus has no count."""
        return memoryview(self._arrays[f"ic_{file}"].data).toreadonly().cast("B").cast("d")

    @cached_property
    def names(self) -> Sequence[str]:
        """Such as "dog.n.01"."""
        return tuple(unpack_lines(self._arrays["names"]))

    @cached_property
    def _definitions(self) -> Sequence[str]:
        return tuple(unpack_lines(self._arrays["definitions"]))

    def examples(self) -> list[str]:
        """The example sentences of all synsets."""
        return unpack_lines(self._arrays["examples"])

    @cached_property
    def _members(self) -> Sequence[str]:
        return tuple(unpack_lines(self._arrays["members"]))

    def members(self, synset: int) -> list[str]:
        """The words that can have this sense."""
        return [member.replace("_", " ") for member in self._members[synset].split()]

    def definition(self, synset: int) -> str:
        return self._definitions[synset]

    @cached_property
    def _antonyms(self) -> Mapping[str, Sequence[tuple[str, int]]]:
        senses: dict[str, list[tuple[str, int]]] = {}
        for lemma, opposite, synset in map(str.split, unpack_lines(self._arrays["antonyms"])):
            senses.setdefault(lemma, []).append((opposite, int(synset)))
        return senses

    def antonyms(self, word: str, pos: str) -> list[tuple[str, int]]:
        """The dictionary forms opposed to this word, each with the word's sense in which it is."""
        return [pair for form in self.base_forms(word, pos) for pair in self._antonyms.get(pos + form, ())]

    @cached_property
    def _derivations(self) -> Mapping[str, Sequence[str]]:
        return {lemma: others for lemma, *others in map(str.split, unpack_lines(self._arrays["derivations"]))}

    def derivations(self, lemma: str) -> Sequence[str]:
        """The dictionary forms that come from this one, or that it comes from: "allergic" for "allergy"."""
        return self._derivations.get(lemma, ())


def _compile() -> files.Arrays:
    from sentsim_core.lexicon.compiler import compile_index  # Importing NLTK takes over a second.

    return compile_index()


wordnet = Once(lambda: WordNet(files.compiled(FILE, _compile)))
