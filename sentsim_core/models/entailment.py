"""Our entailment models: DeBERTa-v3 on onnxruntime, from a graph of ours and the publisher's weights."""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentsim_core.models import packing
from sentsim_core.models.caching import LazyModel, Remembered, cores
from sentsim_core.models.protocol import Probabilities
from sentsim_core.progress import Progress
from sentsim_core.resources import hub
from sentsim_core.storage import paths

MOST_PIECES = 512
REMEMBERED_PAIRS = 40_000
_PIECES_AT_ONCE = 512
_BUCKETS = 256
_WORDS = "deberta.embeddings.word_embeddings.weight"
_TYPES = {"F32": np.float32, "F16": np.float16, "I64": np.int64}


def read_tensors(path: Path, *only: str) -> dict[str, NDArray[Any]]:
    """The tensors of a safetensors file, by name. Each is read from the disk only as far as it is used."""
    content = np.memmap(path, np.uint8, "r")
    start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    header = json.loads(content[8:start].tobytes())
    header.pop("__metadata__", None)
    return {
        name: np.frombuffer(content[start:][slice(*about["data_offsets"])], _TYPES[about["dtype"]]).reshape(
            about["shape"]
        )
        for name, about in header.items()
        if name in only or not only
    }


@lru_cache(maxsize=64)
def _relative_positions(length: int) -> dict[str, NDArray[np.int64]]:
    """The graph's inputs that say which position vector stands between two tokens. Far ones share a vector."""
    distance, near = np.subtract.outer(np.arange(length), np.arange(length)), _BUCKETS // 2
    stretched = np.log(np.maximum(np.abs(distance), 1) / near) / math.log((MOST_PIECES - 1) / near)
    far = np.sign(distance) * (np.ceil(stretched * (near - 1)) + near)
    rows = np.clip(np.where(np.abs(distance) <= near, distance, far) + _BUCKETS, 0, 2 * _BUCKETS - 1).astype(np.int64)
    first, last = rows.min(), rows.max()
    return {"offsets": rows - first, "first_position": np.array([first]), "end_position": np.array([last + 1])}


class _Loaded(NamedTuple):
    tokenizer: Any
    network: Any
    weights: Path


class OnnxEntailment:
    def __init__(self, size: str, files: hub.HubModel, labels: Sequence[str], *, is_packed: bool) -> None:
        """`labels` are in the order of the model's outputs."""
        self.size = size
        self.files = files
        self.is_packed = is_packed
        self.name = f"{files.name}@{files.revision[:10]}"
        self.graph = paths.data_file("graphs", f"{size}.onnx")
        self._labels = labels
        self._model = LazyModel(self._load)
        self.load = self._model.load
        self.predict = Remembered(self._predict, REMEMBERED_PAIRS)

    def __reduce__(self) -> str:
        return self.size.upper()

    def is_present(self) -> bool:
        return self.files.is_present()

    def _load(self, progress: Progress) -> _Loaded:
        folder = self.files.fetch(progress)
        import onnxruntime
        import tokenizers

        tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(MOST_PIECES)
        tensors = read_tensors(folder / "model.safetensors")
        weights = {name: tensor for name, tensor in tensors.items() if name != _WORDS and tensor.dtype.kind == "f"}
        options = onnxruntime.SessionOptions()
        options.enable_mem_pattern = False
        if self.is_packed:
            options.intra_op_num_threads = cores()
            options.add_session_config_entry("session.force_spinning_stop", "1")
            graph = packing.packed_graph(self.graph.read_bytes(), weights, self.files.own_folder(), progress)
            network = packing.session(graph, {}, options)
        else:
            options.intra_op_num_threads = 1  # Its matrices are small, so several texts at once use the cores better.
            network = packing.session(self.graph.read_bytes(), weights, options)
        return _Loaded(tokenizer, network, folder / "model.safetensors")

    def is_cut(self, premise: str, hypothesis: str) -> bool:
        is_short = len((premise + hypothesis).encode()) < MOST_PIECES // 4
        return not is_short and bool(self._model().tokenizer.encode(premise, hypothesis).overflowing)

    def _run(self, ids: list[list[int]]) -> list[Probabilities]:
        _, network, weights = self._model()
        words = read_tensors(weights, _WORDS)[_WORDS]  # Kept open, all its 200 MB would end up in memory.
        inputs = {"embedded": words[np.array(ids)].astype(np.float32), **_relative_positions(len(ids[0]))}
        (logits,) = network.run(None, inputs)
        return [Probabilities.of(dict(zip(self._labels, row, strict=True))) for row in logits[:, 0].tolist()]

    def _predict(self, pairs: list[tuple[str, str]]) -> list[Probabilities]:
        """Pairs of one length go together. So none is padded, and no result depends on the rest of its batch."""
        ids = [self._model().tokenizer.encode(*pair).ids for pair in pairs]
        threads = 1 if self.is_packed else cores()
        by_length = defaultdict(list)
        for number, pieces in enumerate(ids):
            by_length[len(pieces)].append(number)
        batches = []
        for length, numbers in sorted(by_length.items(), reverse=True):
            at_once = min(_PIECES_AT_ONCE // length, math.ceil(len(pairs) / threads))
            batches += [numbers[start : start + at_once] for start in range(0, len(numbers), at_once)]
        answers: dict[int, Probabilities] = {}
        with ThreadPoolExecutor(threads) as pool:
            results = pool.map(self._run, ([ids[number] for number in batch] for batch in batches))
            for batch, result in zip(batches, results, strict=True):
                answers.update(zip(batch, result, strict=True))
        return [answers[number] for number in range(len(pairs))]


SMALL = OnnxEntailment("small", hub.SMALL_ENTAILMENT, ("contradiction", "entailment", "neutral"), is_packed=False)
LARGE = OnnxEntailment("large", hub.LARGE_ENTAILMENT, ("entailment", "neutral", "contradiction"), is_packed=True)
