"""Models that run on sentence-transformers, which is the optional `neural` extra. They load on first use."""

import hashlib
import importlib.util
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from sentsim_core.exceptions import ModelUnavailableError
from sentsim_core.models.caching import LazyModel, Remembered
from sentsim_core.models.encoder import REMEMBERED_SENTENCES
from sentsim_core.models.protocol import Encoding, Offsets, Probabilities
from sentsim_core.resources import hub

HOW_TO_ADD = (
    "A model that you name needs an optional extra. In SentSim's folder, run: make neural "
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
        return make(model, local_files_only=True, token=False)
    except Exception:  # Not on this machine yet. The libraries raise many kinds of error for that.
        try:
            return make(model, token=False if hub.mirror() else None)  # The user's token is for the hub alone.
        except Exception as error:
            cause = str(error).partition("\n")[0][:200]
            raise ModelUnavailableError(
                f"Could not load the model {model} ({cause}). Check its name or folder, and the network."
            ) from error


def _revision(model: str) -> str:
    """The commit of a hub model that is on this machine, or else nothing."""
    from huggingface_hub import try_to_load_from_cache

    for name in (model, f"sentence-transformers/{model}", f"cross-encoder/{model}"):
        for file in ("config.json", "modules.json"):
            with suppress(ValueError):
                path = try_to_load_from_cache(name, file, os.environ.get("SENTENCE_TRANSFORMERS_HOME"))
                if isinstance(path, str):
                    return Path(path).parent.name[:10]
    return ""


def _version(model: str, load: Callable[[], object]) -> str:
    """A hub model is known by its name and revision, and a folder by its path and its files' sizes and times."""
    if not Path(model).is_dir():
        if not _revision(model):
            load()
        return f"{model}@{_revision(model)}"
    paths = sorted(path for path in Path(model).rglob("*") if path.is_file())
    facts = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    return f"{Path(model).name}-{hashlib.sha256(repr(facts).encode()).hexdigest()[:8]}"


def _prompt(name: str, model: Any) -> str:
    """What the model wants before each of two sentences that are compared."""
    prompts = {purpose.lower(): prompt for purpose, prompt in model.prompts.items() if prompt}
    for purpose in ((model.default_prompt_name or "").lower(), "sts", "sentence-similarity", "similarity"):
        if purpose in prompts:
            return str(prompts[purpose])
    if "query" in prompts and prompts.keys() & {"document", "passage"}:
        return str(prompts["query"])  # It was trained with a prompt before every text.
    # The E5 models' cards ask for this, and their files do not.
    return "query: " if re.fullmatch(r"(multilingual-)?e5-(small|base|large)(-v2)?", Path(name).name) else ""


class NamedEncoder:
    """With the model's own pooling, and its prompt if it has one."""

    def __init__(self, model: str) -> None:
        self.model = model
        self._loaded = LazyModel(lambda progress: _load("SentenceTransformer", model))
        self.load = self._loaded.load
        self._encodings = Remembered(self._encode, REMEMBERED_SENTENCES)
        self._stretches: Remembered[str, list[Offsets]] = Remembered(
            lambda texts: map(self._split, texts), REMEMBERED_SENTENCES
        )

    @cached_property
    def name(self) -> str:
        return _version(self.model, self._loaded)

    def __reduce__(self) -> tuple[Any, ...]:
        return encoder, (self.model,)

    def encode(self, texts: Sequence[str], *, remember: bool = True) -> list[Encoding]:
        return self._encodings(texts) if remember else self._encode(list(texts))

    def _split(self, text: str) -> list[tuple[int, int]]:
        model = self._loaded()
        prompt = _prompt(self.model, model)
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
        model = self._loaded()
        outputs = model.encode(texts, prompt=_prompt(self.model, model), output_value=None, show_progress_bar=False)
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
        self._loaded = LazyModel(lambda progress: _load("CrossEncoder", model))
        self.load = self._loaded.load
        self.predict = Remembered(self._predict, 20_000)

    @cached_property
    def name(self) -> str:
        try:
            return _version(self.model, self._loaded)
        except ModelUnavailableError:  # Its first score says why.
            return self.model

    def is_present(self) -> bool:
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        return cross_encoder, (self.model,)

    def is_cut(self, premise: str, hypothesis: str) -> bool:
        model = self._loaded()
        return bool(
            len(model.tokenizer(premise, hypothesis, truncation=False, verbose=False)["input_ids"])
            > model.max_seq_length
        )

    def _predict(self, pairs: list[tuple[str, str]]) -> list[Probabilities]:
        model = self._loaded()
        labels = [label.lower() for _, label in sorted(model.model.config.id2label.items())]
        if "entailment" not in labels:
            raise ModelUnavailableError(f"The model {self.model} has no “entailment” label. Give an NLI cross-encoder.")
        rows = model.predict(pairs, batch_size=16, show_progress_bar=False)
        return [Probabilities.of(dict(zip(labels, row, strict=True))) for row in rows.tolist()]


@cache
def encoder(model: str) -> NamedEncoder:
    return NamedEncoder(model)


@cache
def cross_encoder(model: str) -> CrossEncoder:
    return CrossEncoder(model)
