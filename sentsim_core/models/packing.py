"""The large model in 8 bits, in a file that every process maps. So a machine holds one copy, however many score."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentsim_core.progress import Progress
from sentsim_core.storage import files

Tensors = Mapping[str, NDArray[Any]]
BLOCK = 128
_GRAPH = "graph.onnx"
_FOR_POSITIONS = ("query_proj.weight", "key_proj.weight")
"""These also project the positions, once and in full precision."""


def is_quantised(name: str, tensor: NDArray[Any]) -> bool:
    return ".encoder.layer." in name and tensor.ndim == 2


def _quantised(name: str, matrix: NDArray[Any]) -> Tensors:
    """As onnxruntime's MatMulNBits takes it: a weight is (its code − 128) × its block's scale."""
    blocks = matrix.astype(np.float32).reshape(len(matrix), -1, BLOCK)
    scales = np.maximum(np.abs(blocks).max(axis=-1, keepdims=True), 1e-12) / 127
    return {f"{name}.codes": (np.rint(blocks / scales) + 128).astype(np.uint8), f"{name}.scales": scales.ravel()}


def session(graph: bytes | Path, weights: Tensors, options: Any) -> Any:
    import onnxruntime

    values = [onnxruntime.OrtValue.ortvalue_from_numpy(tensor) for tensor in weights.values()]
    options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def _pack(graph: bytes, weights: Tensors, folder: Path) -> None:
    """onnxruntime saves the weights in the layout that its kernels read, which it would else make in each process."""
    import onnxruntime

    packed: dict[str, NDArray[Any]] = {}
    for name, tensor in weights.items():
        if is_quantised(name, tensor):
            packed |= _quantised(name, tensor)
        if not is_quantised(name, tensor) or name.endswith(_FOR_POSITIONS):
            packed[name] = tensor
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(folder / _GRAPH)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", "weights")
    options.add_session_config_entry("session.save_external_prepacked_constant_initializers", "1")
    session(graph, packed, options)


def packed_graph(graph: bytes, weights: Tensors, parent: Path, progress: Progress) -> Path:
    """The graph with its weights in 8 bits. It is made once for each graph and version of onnxruntime."""
    import onnxruntime

    folder = parent / f"packed-{onnxruntime.__version__}-{hashlib.sha256(graph).hexdigest()[:8]}"
    if not folder.is_dir():
        with files.writing_home(), files.locked(parent / "packing", lambda: progress(0, "Waiting for the model")):
            if not folder.is_dir():
                progress(0, "Packing the large entailment model, once")
                for stale in parent.glob("packed-*"):
                    shutil.rmtree(stale, ignore_errors=True)
                (partial := parent / "packed-in-part").mkdir()
                _pack(graph, weights, partial)
                partial.rename(folder)
    return folder / _GRAPH
