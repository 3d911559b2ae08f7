"""Our own encoder: all-MiniLM-L6-v2 on onnxruntime, with mean pooling."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from sentsim_core.models.caching import LazyModel, Remembered, cores
from sentsim_core.models.protocol import Encoding
from sentsim_core.progress import Progress
from sentsim_core.resources import hub

MOST_PIECES = 256
REMEMBERED_SENTENCES = 600
_PIECES_AT_ONCE = 1024


def _load(progress: Progress) -> tuple[Any, Any]:
    folder = hub.ENCODER.fetch(progress)
    import onnxruntime
    import tokenizers

    tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_PIECES)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = cores()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    network = onnxruntime.InferenceSession(folder / "onnx/model.onnx", options, ["CPUExecutionProvider"])
    return tokenizer, network


class MiniLM:
    name = "all-MiniLM-L6-v2"

    def __init__(self) -> None:
        self._model = LazyModel(_load)
        self.load = self._model.load
        self._encodings = Remembered(self._encode, REMEMBERED_SENTENCES)

    def __reduce__(self) -> str:
        return "MINILM"

    def encode(self, texts: Sequence[str], *, remember: bool = True) -> list[Encoding]:
        return self._encodings(texts) if remember else self._encode(list(texts))

    def unread(self, text: str) -> int:
        if len(text) < MOST_PIECES // 4:  # No character makes more pieces than a Hangul syllable's three.
            return 0
        tokenizer, _ = self._model()
        split = tokenizer.encode(text)
        return len(text) - max(end for _, end in split.offsets) if split.overflowing else 0

    def _encode(self, texts: list[str]) -> list[Encoding]:
        """Texts of one length go together. So none is padded, and no vector depends on the rest of its batch."""
        tokenizer, network = self._model()
        splits = [tokenizer.encode(text) for text in texts]
        by_length = defaultdict(list)
        for number, split in enumerate(splits):
            by_length[len(split.ids)].append(number)
        encodings = {}
        for length, numbers in by_length.items():
            at_once = _PIECES_AT_ONCE // length
            for start in range(0, len(numbers), at_once):
                batch = numbers[start : start + at_once]
                ids = np.array([splits[number].ids for number in batch], dtype=np.int64)
                inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                for number, pieces in zip(batch, network.run(None, inputs)[0], strict=True):
                    mean = pieces.mean(axis=0)
                    encodings[number] = Encoding(mean / np.linalg.norm(mean), pieces.copy(), splits[number].offsets)
        return [encodings[number] for number in range(len(texts))]


MINILM = MiniLM()
