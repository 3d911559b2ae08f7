"""The probability that A entails B, by our own entailment model or by one that the user names."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sentsim_core.differences.entailment import spaced
from sentsim_core.evidence import Note, Result
from sentsim_core.measures.definition import Measure
from sentsim_core.measures.explaining import calculation
from sentsim_core.models import choice, named
from sentsim_core.models.protocol import EntailmentModel
from sentsim_core.pair import Pair

_OPAQUE = Note("The model's score cannot be split among the words. Leaving each out shows which it leans on.")


def question(pair: Pair) -> tuple[str, str]:
    """The premise and the hypothesis."""
    return spaced(pair.texts[0]), spaced(pair.texts[1])


def _entailment(pair: Pair, model: EntailmentModel | None = None) -> Result:
    """By default, by the model that reads every pair for the verdict."""
    (answer,) = (model or pair.entailment.first).predict([question(pair)])
    shares = {label: (value, f"the model's probability of {label}") for label, value in answer._asdict().items()}
    return Result(answer.entailment, [calculation("entailment", **shares), _OPAQUE])


def _warm(pairs: Sequence[Pair], model: EntailmentModel | None = None) -> None:
    if pairs:
        (model or pairs[0].entailment.first).predict(list(map(question, pairs)))


def cut(pair: Pair, model: EntailmentModel | None = None) -> str:
    """Says so if the pair is past the model's length."""
    is_cut = (model or pair.entailment.first).is_cut(*question(pair))
    return "The two sentences together are past the model's length, so it did not read all of them." if is_cut else ""


NLI = Measure(
    id="nli",
    title="Neural entailment",
    family="Entailment",
    summary="A neural network reads both sentences together, and gives the probability that A entails B.",
    formula="P(entailment | A, B)",
    citation="DeBERTa-v3: He, Gao and Chen 2021",
    function=_entailment,
    warm=_warm,
    cut=cut,
    symmetric=False,
    reads="text",
    needs=("entailment",),
    uses_tags=False,
    is_opaque=True,
    when_zero="The model is sure that A does not entail B.",
)


def measure(name: str) -> Measure:
    """`nli`, on the model of this name. One of our own is chosen by the settings; any other needs the neural extra."""
    if not name or choice.size_of(name):
        return NLI
    model = named.cross_encoder(name)
    unloaded = replace(
        NLI,
        citation=Path(name).name,
        function=partial(_entailment, model=model),
        warm=partial(_warm, model=model),
        cut=partial(cut, model=model),
        needs=("extra",),
        version=name,
        flags=(f"--nli-model={name}",),
    )
    return replace(unloaded, load=lambda: replace(unloaded, version=model.name))
