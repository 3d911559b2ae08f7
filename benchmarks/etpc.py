"""ETPC (Kovatchev, Martí and Salamó 2018): the words that annotators marked in MSRP's non-paraphrases."""

from collections import defaultdict
from typing import NamedTuple
from xml.etree import ElementTree

from nltk.tokenize import NLTKWordTokenizer

from sentsim_core import load_dataset

LAST_TRAINING_PAIR = 4076
WHOLE_SENTENCE = {"Non-paraphrase", "Entailment"}


class Annotated(NamedTuple):
    a: str
    b: str
    types: set
    characters: tuple
    """For each side, the places of the characters that were marked."""

    @property
    def has_words(self):
        return not self.types & WHOLE_SENTENCE and any(self.characters)

    def is_marked(self, side, token):
        return token.start in self.characters[side]


def _characters(text, scope, words):
    """The positions count NLTK's tokens. Where ours have drifted from those, the nearest equal word is taken."""
    spans = list(NLTKWordTokenizer().span_tokenize(text))
    positions = [int(number) for number in scope.split(",") if number.strip().isdigit()]
    for position, word in zip(positions, words.split(), strict=False):
        equal = [at for at, (start, end) in enumerate(spans) if text[start:end].rstrip(".") == word.rstrip(".")]
        if equal:
            yield from range(*spans[min(equal, key=lambda at: abs(at - position))])


def load(datasets, split):
    examples = [*load_dataset("msrp:train").examples, *load_dataset("msrp").examples]
    relations = defaultdict(list)
    for relation in ElementTree.parse(datasets / "etpc/textual_np_neg.xml").getroot():
        relations[int(relation.findtext("pair_id"))].append(relation)
    for number, found in relations.items():
        if (number <= LAST_TRAINING_PAIR) != (split == "train"):
            continue
        texts = examples[number - 1].a, examples[number - 1].b
        characters = tuple(
            {
                at
                for one in found
                for at in _characters(text, one.findtext(f"{side}_scope"), one.findtext(f"{side}_text"))
            }
            for side, text in zip(("s1", "s2"), texts, strict=True)
        )
        yield Annotated(*texts, {one.findtext("type_name") for one in found}, characters)
