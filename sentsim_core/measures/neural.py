"""Neural yardsticks, on sentence-transformers. They load only when asked for."""

import hashlib
import importlib.util
import math
import threading
from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
from cachetools import LRUCache

from sentsim_core.evidence import Note, Result
from sentsim_core.extensions import Extensions
from sentsim_core.measures.definition import Measure, MeasureFailure
from sentsim_core.measures.explaining import calculation
from sentsim_core.once import Once
from sentsim_core.pair import Pair

K = TypeVar("K", bound=Hashable)
HOW_TO_ADD = (
    'The neural measures need an optional extra. In SentSim\'s folder, run: make neural (or: pip install ".[neural]")'
)
_DEFAULTS = {"embedding": "sentence-transformers/all-MiniLM-L6-v2", "nli": "cross-encoder/nli-deberta-v3-xsmall"}
_REMEMBERED = 20_000


def is_installed() -> bool:
    return importlib.util.find_spec("sentence_transformers") is not None


def _load(kind: str, name: str) -> Any:
    if not is_installed():
        raise MeasureFailure(HOW_TO_ADD)
    import sentence_transformers

    make = getattr(sentence_transformers, kind)
    try:
        return make(name, local_files_only=True)
    except Exception:  # Not on this machine yet. The libraries raise many kinds of error for that.
        try:
            return make(name)
        except Exception as error:
            cause = str(error).partition("\n")[0][:200]
            raise MeasureFailure(
                f"Could not load the model {name} ({cause}). Check its name or folder, and the network."
            ) from error


class _Outputs(Generic[K]):
    """A model's outputs, worked out in batches, one batch at a time, and remembered."""

    def __init__(self, compute: Callable[[list[K]], Any]) -> None:
        self._compute = compute
        self._known: LRUCache[K, Any] = LRUCache(_REMEMBERED)
        self._lock = threading.Lock()

    def __call__(self, keys: Sequence[K]) -> list[Any]:
        with self._lock:
            outputs = {key: self._known[key] for key in keys if key in self._known}
            if new := [key for key in dict.fromkeys(keys) if key not in outputs]:
                outputs.update(zip(new, self._compute(new), strict=True))
                self._known.update(outputs)
        return [outputs[key] for key in keys]


@cache
def _vectors(name: str) -> _Outputs[str]:
    model = Once(lambda: _load("SentenceTransformer", name))
    return _Outputs(lambda texts: model().encode(texts, normalize_embeddings=True, show_progress_bar=False))


@cache
def _logits(name: str) -> _Outputs[tuple[str, str]]:
    model = Once(lambda: _load("CrossEncoder", name))

    def compute(pairs: list[tuple[str, str]]) -> list[dict[str, float]]:
        labels = [label.lower() for _, label in sorted(model().model.config.id2label.items())]
        if "entailment" not in labels:
            raise MeasureFailure(f"The model {name} has no “entailment” label. Give an NLI cross-encoder.")
        rows = model().predict(pairs, batch_size=16, show_progress_bar=False)
        return [dict(zip(labels, row, strict=True)) for row in rows.tolist()]

    return _Outputs(compute)


def _texts(pair: Pair) -> tuple[str, str]:
    return " ".join(pair.a.text.split()), " ".join(pair.b.text.split())


def _opaque(name: str) -> Note:
    return Note(
        f"The model {Path(name).name} gives no reasons. “Word by word” on Compare shows which words it leans on."
    )


def _embedding(name: str, pair: Pair) -> Result:
    a, b = _vectors(name)(_texts(pair))
    cosine = float(np.dot(a.astype(float), b.astype(float)))
    terms = calculation("min(1, max(0, cosine))", cosine=(cosine, f"of the two sentences' vectors of {len(a)} numbers"))
    return Result(min(1.0, max(0.0, cosine)), [terms, _opaque(name)])


def _nli(name: str, pair: Pair) -> Result:
    (logits,) = _logits(name)([_texts(pair)])
    odds = {label: math.exp(logit - max(logits.values())) for label, logit in logits.items()}
    shares = {
        label.replace("-", "_").replace(" ", "_"): (value / sum(odds.values()), f"the model's probability of {label}")
        for label, value in odds.items()
    }
    return Result(shares["entailment"][0], [calculation("entailment", **shares), _opaque(name)])


def _version(name: str) -> str:
    """A hub model is known by its name, and a folder by its files' sizes and times too."""
    if not Path(name).is_dir():
        return name
    files = [
        (path.name, path.stat().st_size, path.stat().st_mtime_ns)
        for path in sorted(Path(name).rglob("*"))
        if path.is_file()
    ]
    return f"{Path(name).name}-{hashlib.sha256(repr(files).encode()).hexdigest()[:8]}"


def _warm_embedding(name: str, pairs: Sequence[Pair]) -> None:
    _vectors(name)([text for pair in pairs for text in _texts(pair)])


def _warm_nli(name: str, pairs: Sequence[Pair]) -> None:
    _logits(name)(list(map(_texts, pairs)))


@cache
def _measures(embedding: str, nli: str) -> tuple[Measure, ...]:
    neural = partial(Measure, family="Neural", reads="text", needs=("model",))
    return (
        neural(
            id="embedding",
            title="Sentence embedding",
            summary="A neural network turns each sentence into a vector, and the score is their cosine.",
            formula="max(0, cos(vector of A, vector of B))",
            citation=Path(embedding).name,
            function=partial(_embedding, embedding),
            warm=partial(_warm_embedding, embedding),
            symmetric=True,
            when_zero="The two vectors point apart.",
            version=_version(embedding),
            flags=() if embedding == _DEFAULTS["embedding"] else (f"--embedding-model={embedding}",),
        ),
        neural(
            id="nli",
            title="Neural entailment",
            summary="A neural network reads both sentences together, and gives the probability that A entails B.",
            formula="P(entailment | A, B)",
            citation=Path(nli).name,
            function=partial(_nli, nli),
            warm=partial(_warm_nli, nli),
            symmetric=False,
            when_zero="The model is sure that A does not entail B.",
            version=_version(nli),
            flags=() if nli == _DEFAULTS["nli"] else (f"--nli-model={nli}",),
        ),
    )


def measures(extensions: Extensions) -> tuple[Measure, ...]:
    return _measures(extensions.embedding_model or _DEFAULTS["embedding"], extensions.nli_model or _DEFAULTS["nli"])
