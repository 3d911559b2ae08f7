"""Entailment by a cross-encoder, which needs the neural extra."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sentsim_core.evidence import Note, Result
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.explaining import calculation
from sentsim_core.models import named
from sentsim_core.pair import Pair

DEFAULT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
_OPAQUE = Note("The model's score cannot be split among the words. Leaving each out shows which it leans on.")


def _texts(pair: Pair) -> tuple[str, str]:
    a, b = (" ".join(text.split()) for text in pair.texts)
    return a, b


def _entailment(model: named.CrossEncoder, pair: Pair) -> Result:
    (logits,) = model.logits([_texts(pair)])
    odds = {label: math.exp(logit - max(logits.values())) for label, logit in logits.items()}
    shares = {
        label.replace("-", "_").replace(" ", "_"): (value / sum(odds.values()), f"the model's probability of {label}")
        for label, value in odds.items()
    }
    return Result(odds["entailment"] / sum(odds.values()), [calculation("entailment", **shares), _OPAQUE])


def _warm(model: named.CrossEncoder, pairs: Sequence[Pair]) -> None:
    model.logits(list(map(_texts, pairs)))


def _cut(model: named.CrossEncoder, pair: Pair) -> str:
    (is_cut,) = model.is_cut([_texts(pair)])
    return "The two sentences together are past the model's length, so it did not read all of them." if is_cut else ""


def measure(name: str) -> Measure:
    model = named.cross_encoder(name or DEFAULT_MODEL)
    unloaded = Measure(
        id="nli",
        title="Neural entailment",
        family="Neural",
        summary="A neural network reads both sentences together, and gives the probability that A entails B.",
        formula="P(entailment | A, B)",
        citation=Path(model.model).name,
        function=partial(_entailment, model),
        warm=partial(_warm, model),
        cut=partial(_cut, model),
        symmetric=False,
        reads="text",
        needs=("extra",),
        uses_tags=False,
        is_opaque=True,
        when_zero="The model is sure that A does not entail B.",
        version=model.model,
        flags=(f"--nli-model={name}",) if name else (),
    )
    return replace(unloaded, load=lambda: replace(unloaded, version=model.name))
