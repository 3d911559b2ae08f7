"""The closed classes of words, from `data/small-words.toml`."""

import tomllib
from collections.abc import Mapping
from typing import NamedTuple

from sentsim_core.storage import paths

_TABLES = tomllib.loads(paths.data_file("small-words.toml").read_text(encoding="utf-8"))


def _listed(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",") if phrase.strip()]


def _by_phrase(table: Mapping[str, str]) -> dict[str, str]:
    return {phrase: name for name, phrases in table.items() for phrase in _listed(phrases)}


class Level(NamedTuple):
    scale: str
    name: str
    matters_alone: bool
    phrases: list[str]
    by_number: list[str]


SCALE_KINDS: Mapping[str, str] = {name: scale["kind"] for name, scale in _TABLES["scales"].items()}
LEVELS = {
    name: Level(
        scale, name, level.get("alone", False), _listed(level.get("words", "")), _listed(level.get("by_number", ""))
    )
    for scale, levels in _TABLES["scales"].items()
    for name, level in levels.items()
    if name != "kind"
}
NEGATIONS = _listed(_TABLES["words"]["negation"])
DENYING = frozenset(_listed(_TABLES["words"]["denying"]))
FILLERS = _listed(_TABLES["words"]["filler"])
LIGHT = frozenset(_listed(_TABLES["words"]["light"]))
LINKING_WORDS = {
    phrase: group.split("|")[0] for group in _listed(_TABLES["words"]["linking"]) for phrase in group.split("|")
}
OPPOSITES = frozenset(frozenset(pair.split("|")) for pair in _listed(_TABLES["words"]["opposites"]))
DIRECTIONS = frozenset(frozenset(pair.split("|")) for pair in _listed(_TABLES["words"]["directions"]))
PRONOUNS = _by_phrase(_TABLES["pronouns"])
READ_AS = _by_phrase(_TABLES["read_as"])
CURRENCIES = _by_phrase(_TABLES["currencies"])
RATES = _by_phrase(_TABLES["rates"])
