"""A trained model: its file, and the measure that it makes. `docs/formats.md` describes the file."""

import hashlib
import json
import math
import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from sentsim_core.corpus.corpus import REFERENCE
from sentsim_core.evidence import Evidence, Note, Result, Term, Terms, number
from sentsim_core.exceptions import InputError, unknown
from sentsim_core.measures import embeddings, meaning
from sentsim_core.measures.definition import Measure, column
from sentsim_core.measures.explaining import calculation
from sentsim_core.measures.learned.features import FEATURES, needs_the_encoder, needs_the_verdict, observe
from sentsim_core.measures.learned.observation import Observation
from sentsim_core.models.choice import SMALL_ALONE
from sentsim_core.pair import Pair
from sentsim_core.settings import Settings, fraction
from sentsim_core.text.english import foreign_sides

FORMAT = "sentsim-model"
VERSION = 2
OWN_SCORE = "own_score"
"""The feature that is the user's own score."""
FEATURE_SETTINGS = Settings()
"""Those that a new model is trained under."""
NOT_ENGLISH = "The text does not look like English, so only equal texts are similar."
_SMALL = 0.05


class Curve(NamedTuple):
    """What a feature adds to the logit: straight lines between these points, and level beyond them."""

    values: list[float]
    adds: list[float]

    def at(self, value: float) -> float:
        right = bisect_right(self.values, value)
        if right in (0, len(self.values)):
            return self.adds[max(0, right - 1)]
        (x0, x1), (y0, y1) = self.values[right - 1 : right + 1], self.adds[right - 1 : right + 1]
        return y0 + (y1 - y0) * (value - x0) / (x1 - x0)


def _pinned(pair: Pair, settings: Settings = FEATURE_SETTINGS) -> Pair:
    """The pair as a model sees it, whatever the user has chosen. The small model keeps a guard quick."""
    return pair.under(settings, REFERENCE, SMALL_ALONE)


def _term(feature: str, observed: Observation, adds: float) -> Term:
    if feature == OWN_SCORE:
        return Term("", adds, f"Your own score: {observed.value:.4g}")
    label = f"{FEATURES[feature].label}: {number(round(observed.value, 2)) if observed.value else 'no'}"
    return Term(
        "", adds, label, tuple(token.position for token in observed.a), tuple(token.position for token in observed.b)
    )


@dataclass(frozen=True)
class Model:
    id: str
    title: str
    summary: str
    data: str
    """What it was trained on, in words."""
    trained_on: list[str]
    threshold: float
    settings: dict[str, str]
    corpus: str
    intercept: float
    curves: dict[str, Curve]
    own_score: str = ""
    """For a guard: the user's column that it builds on."""

    @cached_property
    def _settings(self) -> Settings:
        return Settings.parse(self.settings)

    def observations(self, given: Pair) -> dict[str, Observation]:
        pair = _pinned(given, self._settings)
        seen = {name: observe(name, pair) for name in self.curves if name != OWN_SCORE}
        if OWN_SCORE in self.curves:
            seen[OWN_SCORE] = Observation(given.own_scores[self.own_score])
        return seen

    def score(self, pair: Pair) -> Result:
        if pair.texts[0] != pair.texts[1] and foreign_sides(*pair.texts):
            return Result(0.0, [calculation("0"), Note(NOT_ENGLISH)])
        seen = self.observations(pair)
        adds = {name: curve.at(seen[name].value) for name, curve in self.curves.items()}
        logit = self.intercept + math.fsum(adds.values())

        def evidence() -> Iterator[Evidence]:
            ranked = sorted(adds, key=lambda name: -abs(adds[name]))
            small = [name for name in ranked if abs(adds[name]) < _SMALL]
            terms = [Term("", self.intercept, "An average training pair")]
            terms += [_term(name, seen[name], adds[name]) for name in ranked if name not in small]
            if small:
                terms.append(Term("", math.fsum(adds[name] for name in small), f"{len(small)} smaller features"))
            yield calculation("1 / (1 + exp(-logit))", logit=(logit, "the total of the bars below"))
            yield Terms("What each feature added, against an average pair", tuple(terms))
            yield Note(f"Trained on {self.data}. It keeps its own settings and IDF corpus, so yours do not change it.")

        return Result(0.5 + math.tanh(logit / 2) / 2, evidence)

    def dumps(self) -> str:
        fields = asdict(self) | {"curves": {name: curve._asdict() for name, curve in self.curves.items()}}
        version = VERSION
        if not self.own_score:
            version = 1  # It has nothing that the first format lacks.
            del fields["own_score"]
        text = json.dumps({"format": FORMAT, "version": version, **fields}, indent=1, ensure_ascii=False)
        # A list goes on one line. No JSON string holds a line end, so this cannot match within one.
        return re.sub(r"(?s)\[\n.*?\n *\]", lambda found: json.dumps(json.loads(found[0])), text) + "\n"

    def measure(self) -> Measure:
        measure = Measure(
            id=self.id,
            title=self.title,
            family="Learned",
            summary=self.summary,
            formula=f"the logistic function of a sum over {len(self.curves)} features",
            citation=f"Trained on {self.data}",
            function=self.score,
            symmetric=not any(name.endswith((":a", ":b")) for name in self.curves),
            when_zero="The text is not English, or its features weigh heavily against the pair.",
            threshold=self.threshold,
            own_score=self.own_score,
            reads="text",
            version=hashlib.sha256(self.dumps().encode()).hexdigest()[:10],
            trained_on=tuple(self.trained_on),
        )
        return _with_models(measure, self.curves)


def _warm(pairs: Sequence[Pair]) -> None:
    meaning.warm(list(map(_pinned, pairs)))


def _cut(pair: Pair) -> str:
    return meaning.cut(_pinned(pair))


def _with_models(measure: Measure, features: Collection[str]) -> Measure:
    """The measure, with the neural models that these features need."""
    if any(map(needs_the_verdict, features)):
        return replace(measure, needs=("encoder", "entailment", "small"), warm=_warm, cut=_cut)
    return embeddings.with_the_encoder(measure) if any(map(needs_the_encoder, features)) else measure


def _curve(name: str, values: list[float], adds: list[float]) -> Curve:
    if name not in (*FEATURES, OWN_SCORE):
        raise unknown("feature", name, FEATURES)
    if not (
        values
        and len(values) == len(adds)
        and all(map(math.isfinite, values + adds))
        and all(x < y for x, y in pairwise(values))
    ):
        raise ValueError(f"the curve of {name} is not a list of rising values with what each adds")
    return Curve(values, adds)


def _check(model: Model) -> None:
    if not isinstance(model.trained_on, list):
        raise ValueError("trained_on must be a list")
    if not all(
        isinstance(text, str) for text in (model.title, model.summary, model.data, model.own_score, *model.trained_on)
    ):
        raise ValueError("its title, summary, data and the entries of trained_on must be text")
    if OWN_SCORE in model.curves and not model.own_score:
        raise ValueError("it does not name the column of scores that it needs")
    if model.corpus != REFERENCE.name or not math.isfinite(model.intercept):
        raise ValueError("its corpus or intercept is wrong")
    if not re.fullmatch(r"[A-Za-z]\w*", model.id):
        raise ValueError("its id must be letters, digits and underscores")
    fraction("Its threshold", model.threshold)
    Settings.parse(model.settings)


def loads(content: bytes) -> Model:
    try:
        fields = json.loads(content)
        if fields.pop("format") != FORMAT:
            raise ValueError("its format is another")
        if fields.pop("version") > VERSION:
            raise ValueError("it is from a newer SentSim, so upgrade")
        model = Model(**fields | {"curves": {name: _curve(name, **curve) for name, curve in fields["curves"].items()}})
        _check(model)
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(f"This is not a model that SentSim can use ({error}). Make one with sentsim train.") from error
    return model


def read(path: Path) -> Model:
    try:
        return loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def model_id(name: str) -> str:
    """The name's letters and digits, in any script, after a Latin letter."""
    plain = re.sub(r"\W", "_", name)
    return plain if re.match("[A-Za-z]", plain) else f"model_{plain}"


def _scaled(name: str, pair: Pair) -> float:
    return observe(name, _pinned(pair)).value / FEATURES[name].most


def feature_column(name: str) -> Measure:
    """A feature as a share of its cap, dressed as a measure, for training."""
    return _with_models(column(f"feature:{name}", partial(_scaled, name)), [name])
