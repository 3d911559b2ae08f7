"""Everything that changes a score. Thresholds do not, so they are not here."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any

from sentsim_core.exceptions import InputError, unknown

PRESETS = ("standard", "paper")
VECTORS = "vectors"
WORD_METHODS = ("lin", "liu", "li", "path", "wup", "lch", "resnik", "jcn", VECTORS)
IC_FILES = ("brown", "brown-add1", "semcor", "semcor-add1", "bnc")
OWN_METHOD = "own"
ENTAILMENT_MODELS = ("auto", "small", "large")

_PARSERS: dict[type, Callable[[str], object]] = {
    str: str,
    float: float,
    bool: lambda text: {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}[text.lower()],
    tuple: lambda text: tuple(map(float, text.split(","))),
}


def _write(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


def fraction(name: str, value: object) -> float:
    """The value as a float, if it is a number from 0 to 1."""
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise InputError(f"{name} must be a number from 0 to 1, not {value!r}.")
    return float(value)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Frozen, validated settings. `docs/measures.md` says what each does."""

    preset: str = "standard"
    alpha: float = 0.8
    """The share of meaning, against word order, in `ssv_wo` and `sem_wo`."""
    theta: float = 0.2
    """In the aspects, a word match of this much or less counts as 0."""
    weights: tuple[float, float, float] = (0.45, 0.35, 0.20)
    """a, b and c: objects, properties and behaviors. They are divided by their sum."""
    word_method: str = OWN_METHOD
    """One word similarity for all WordNet measures, or "own" for the one that each one's paper uses."""
    ic: str = "brown"
    """The information-content file."""
    first_sense: bool = False
    """Use only each word's most common sense."""
    min_word_similarity: float = 0.0
    """A WordNet match below this counts as 0."""
    entailment_model: str = "auto"
    """The model behind the verdict: "small", "large", or "auto", where the small screens and the large decides."""

    def __post_init__(self) -> None:
        for kind, value, valid in (
            ("preset", self.preset, PRESETS),
            ("word similarity method", self.word_method, (OWN_METHOD, *WORD_METHODS)),
            ("information-content file", self.ic, IC_FILES),
            ("entailment model", self.entailment_model, ENTAILMENT_MODELS),
        ):
            if value not in valid:
                raise unknown(kind, value, valid)
        for name in ("alpha", "theta", "min_word_similarity"):
            object.__setattr__(self, name, fraction(name, getattr(self, name)))
        weights = tuple(fraction("Each of the weights a, b and c", weight) for weight in self.weights)
        if len(weights) != 3 or math.fsum(weights) == 0:
            raise InputError("The weights a, b and c must be three numbers, and not all 0. Raise one of them.")
        object.__setattr__(self, "weights", weights)
        if self.first_sense not in (True, False):
            raise InputError(f"first_sense must be True or False, not {self.first_sense!r}.")
        object.__setattr__(self, "first_sense", bool(self.first_sense))

    @staticmethod
    def parse(written: Mapping[str, str]) -> "Settings":
        """Settings from names and values as `changes` writes them."""
        defaults = {f.name: f.default for f in fields(Settings)}
        values: dict[str, Any] = {}
        for name, text in written.items():
            if name not in defaults:
                raise unknown("setting", name, defaults)
            try:
                values[name] = _PARSERS[type(defaults[name])](text.strip())
            except (ValueError, KeyError):
                raise InputError(
                    f"Cannot read {name}={text}. Write it as in {name}={_write(defaults[name])}."
                ) from None
        return Settings(**values)

    def changed(self, assignments: Iterable[str]) -> "Settings":
        """These settings with some changes, each written as "alpha=0.7"."""
        written = self.changes()
        for assignment in assignments:
            name, equals, value = assignment.partition("=")
            if not equals:
                raise InputError(f"Write a setting as NAME=VALUE, such as alpha=0.7, not as “{assignment}”.")
            written[name.strip().replace("-", "_")] = value
        return Settings.parse(written)

    def changes(self) -> dict[str, str]:
        """The settings that differ from the defaults, written as on the command line."""
        changed = {f.name: getattr(self, f.name) for f in fields(self) if getattr(self, f.name) != f.default}
        return {name: _write(value) for name, value in changed.items()}

    @property
    def options(self) -> list[str]:
        """The command-line options that give these settings."""
        words = []
        for name, value in self.changes().items():
            words += ["--preset", value] if name == "preset" else ["--set", f"{name}={value}"]
        return words

    def describe(self) -> str:
        """The settings' part of a signature."""
        return "|".join(f"{name}:{value}" for name, value in ({"preset": self.preset} | self.changes()).items())
