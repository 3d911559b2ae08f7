"""The units that a sentence is read into."""

from collections.abc import Iterable
from dataclasses import dataclass

from sentsim_core.differences.exact.amounts import Amount
from sentsim_core.text.sentence import Token

WORD, NAME, QUANTITY, TIME = "word", "name", "quantity", "time"
NEGATION, LINKING, PRONOUN, FILLER = "negation", "linking", "pronoun", "filler"
CONTENT = (WORD, NAME, QUANTITY, TIME, LINKING)


@dataclass(frozen=True, eq=False)
class Item:
    """A word, or several that say one thing."""

    tokens: tuple[Token, ...]
    sort: str
    """One of the sorts above, or a scale of `data/small-words.toml`."""
    key: str
    """Its normal form."""
    readings: frozenset[str] = frozenset()
    """All that it may mean."""
    amount: Amount | None = None

    @property
    def start(self) -> int:
        return self.tokens[0].position

    @property
    def end(self) -> int:
        return self.tokens[-1].position + 1

    @property
    def words(self) -> str:
        return " ".join([token.word for token in self.tokens])

    @property
    def is_an_identifier(self) -> bool:
        """Unlike a name in words, it has no other spelling."""
        return self.sort == NAME and not self.key.isalpha()

    def agrees_with(self, other: "Item") -> bool:
        if self.amount and other.amount:
            return self.amount.agrees_with(other.amount)
        if self.key == other.key:
            return self.sort == other.sort or self.words == other.words
        if self.sort == other.sort == TIME and self.readings == other.readings:
            return False  # 3/4/2027 and 4/3/2027 may each be either day, but are not the same one.
        is_one_sort = self.sort == other.sort or {self.sort, other.sort} == {WORD, NAME}
        return is_one_sort and not self.readings.isdisjoint(other.readings)


def item(tokens: Iterable[Token], sort: str, key: str, *other_readings: str) -> Item:
    return Item(tuple(tokens), sort, key, frozenset({key, *other_readings}))


def tokens_of(items: Iterable[Item]) -> tuple[Token, ...]:
    return tuple(sorted({token for one in items for token in one.tokens}))
