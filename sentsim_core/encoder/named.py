"""Models that run on sentence-transformers, which is the optional `neural` extra. They load on first use."""

import hashlib
import importlib.util
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from sentsim_core.encoder.memory import Remembered
from sentsim_core.encoder.minilm import REMEMBERED_SENTENCES
from sentsim_core.encoder.protocol import Encoding, Stretch
from sentsim_core.errors import ModelUnavailableError
from sentsim_core.once import Once

HOW_TO_ADD = (
    "nli, and embedding models that you name, need an optional extra. In SentSim's folder, run: make neural "
    '(or: pip install ".[neural]")'
)


def is_installed() -> bool:
    return importlib.util.find_spec("sentence_transformers") is not None


def _load(kind: str, model: str) -> Any:
    if not is_installed():
        raise ModelUnavailableError(HOW_TO_ADD)
    import sentence_transformers

    make = getattr(sentence_transformers, kind)
    try:
        return make(model, local_files_only=True)
    except Exception:  # Not on this machine yet. The libraries raise many kinds of error for that.
        try:
            return make(model)
        except Exception as error:
            cause = str(error).partition("\n")[0][:200]
            raise ModelUnavailableError(
                f"Could not load the model {model} ({cause}). Check its name or folder, and the network."
            ) from error


def _version(model: str) -> str:
    """A hub model is known by its name, and a folder by its files' sizes and times too."""
    if not Path(model).is_dir():
        return model
    paths = sorted(path for path in Path(model).rglob("*") if path.is_file())
    facts = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    return f"{Path(model).name}-{hashlib.sha256(repr(facts).encode()).hexdigest()[:8]}"


class NamedEncoder:
    """With the model's own pooling, and its default prompt if it has one."""

    def __init__(self, model: str) -> None:
        self.model = model
        self.name = _version(model)
        self._loaded = Once(lambda: _load("SentenceTransformer", model))
        self._encodings = Remembered(self._encode, REMEMBERED_SENTENCES)
        self._stretches: Remembered[str, list[Stretch]] = Remembered(
            lambda texts: map(self._split, texts), REMEMBERED_SENTENCES
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return encoder, (self.model,)

    def encode(self, texts: Sequence[str], *, remember: bool = True) -> list[Encoding]:
        return self._encodings(texts) if remember else self._encode(list(texts))

    def _split(self, text: str) -> list[tuple[int, int]]:
        model = self._loaded()
        prompt = model.prompts.get(model.default_prompt_name) or ""
        if not getattr(model.tokenizer, "is_fast", False):
            return [(0, len(text))]  # Its tokenizer cannot say where a piece came from.
        split = model.tokenizer(
            prompt + text, truncation=True, max_length=model.max_seq_length, return_offsets_mapping=True
        )
        return [(max(0, start - len(prompt)), max(0, end - len(prompt))) for start, end in split["offset_mapping"]]

    def unread(self, text: str) -> int:
        (stretches,) = self._stretches([text])
        is_full = len(stretches) >= self._loaded().max_seq_length
        return len(text) - max(end for _, end in stretches) if is_full else 0

    def _encode(self, texts: list[str]) -> list[Encoding]:
        outputs = self._loaded().encode(texts, output_value=None, show_progress_bar=False)
        encodings = []
        for output, stretches in zip(outputs, self._stretches(texts), strict=True):
            vector = output["sentence_embedding"].float().cpu().numpy()
            vector = vector / np.linalg.norm(vector)
            pieces = np.empty((0, len(vector)), dtype=np.float32)
            if "token_embeddings" in output:
                pieces = output["token_embeddings"][output["attention_mask"] == 1].float().cpu().numpy()
            is_mean = pieces.shape == (len(stretches), len(vector)) and _points_along(pieces.mean(axis=0), vector)
            encodings.append(Encoding(vector, pieces, stretches, is_mean))
        return encodings


def _points_along(mean: Any, unit: Any) -> bool:
    return bool(mean @ unit > (1 - 1e-5) * np.linalg.norm(mean))


class CrossEncoder:
    """An NLI model, which reads two sentences together."""

    def __init__(self, model: str) -> None:
        self.model = model
        self.name = _version(model)
        self._loaded = Once(lambda: _load("CrossEncoder", model))
        self.logits = Remembered(self._predict, 20_000)
        self.is_cut: Remembered[tuple[str, str], bool] = Remembered(lambda pairs: map(self._is_too_long, pairs), 20_000)

    def __reduce__(self) -> tuple[Any, ...]:
        return cross_encoder, (self.model,)

    def _is_too_long(self, pair: tuple[str, str]) -> bool:
        model = self._loaded()
        return bool(len(model.tokenizer(*pair, truncation=False, verbose=False)["input_ids"]) > model.max_seq_length)

    def _predict(self, pairs: list[tuple[str, str]]) -> list[dict[str, float]]:
        model = self._loaded()
        labels = [label.lower() for _, label in sorted(model.model.config.id2label.items())]
        if "entailment" not in labels:
            raise ModelUnavailableError(f"The model {self.model} has no “entailment” label. Give an NLI cross-encoder.")
        rows = model.predict(pairs, batch_size=16, show_progress_bar=False)
        return [dict(zip(labels, row, strict=True)) for row in rows.tolist()]


@cache
def encoder(model: str) -> NamedEncoder:
    return NamedEncoder(model)


@cache
def cross_encoder(model: str) -> CrossEncoder:
    return CrossEncoder(model)
