"""Writes data/graphs/: DeBERTa-v3's arithmetic as ONNX graphs that hold no weights.

Each initializer is empty, and has the name that its tensor has in the publisher's model.safetensors. The graph is
written out, not exported, since three things then cost less:

- The words' embeddings are looked up outside it, so only the rows in use are ever read.
- A text attends only to the relative positions that it has, and not to all 512.
- The last layer works out only the first tokens, which are all that the classifier reads.

The large model's layers take their matrices in 8 bits, as `models/packing.py` makes them.
"""

import math

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from sentsim_core.models.entailment import LARGE, SMALL, read_tensors
from sentsim_core.models.packing import BLOCK, is_quantised

HEAD_SIZE = 64
EPSILON = 1e-7
FIRST_TOKENS = 2
"""One would do, but a matrix of one row is multiplied by other code, and a score would then depend on its batch."""


class Graph:
    def __init__(self, tensors, is_packed):
        self.tensors = tensors
        self.is_packed = is_packed
        self.width = tensors["deberta.embeddings.LayerNorm.weight"].shape[0]
        self.nodes = []
        self.initializers = {}

    def op(self, kind, *inputs, **attributes):
        output = f"t{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(self, values, dtype=np.int64):
        name = f"{np.dtype(dtype).name}{values}"
        self.initializers[name] = numpy_helper.from_array(np.array(values, dtype), name)
        return name

    def external(self, name, shape, dtype):
        empty = TensorProto(name=name, dims=shape, data_type=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))
        empty.data_location = TensorProto.EXTERNAL
        empty.external_data.add(key="location", value="model.safetensors")
        self.initializers[name] = empty
        return name

    def weight(self, name):
        tensor = self.tensors[name]
        self.external(name, tensor.shape, tensor.dtype)
        return name if tensor.dtype == np.float32 else self.op("Cast", name, to=TensorProto.FLOAT)

    def exact_dense(self, rows, name):
        return self.op("Gemm", rows, self.weight(f"{name}.weight"), self.weight(f"{name}.bias"), transB=1)

    def dense(self, rows, name):
        matrix = f"{name}.weight"
        if not (self.is_packed and is_quantised(matrix, self.tensors[matrix])):
            return self.exact_dense(rows, name)
        outputs, inputs = self.tensors[matrix].shape
        codes = self.external(f"{matrix}.codes", (outputs, inputs // BLOCK, BLOCK), np.uint8)
        scales = self.external(f"{matrix}.scales", (outputs * inputs // BLOCK,), np.float32)
        # At accuracy level 4 the products are of whole numbers. Each row is scaled alone, so no batch moves it.
        form = {"K": inputs, "N": outputs, "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
        product = self.op("MatMulNBits", rows, codes, scales, domain="com.microsoft", **form)
        return self.op("Add", product, self.weight(f"{name}.bias"))

    def normalised(self, rows, name):
        weights = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", rows, *weights, epsilon=EPSILON)

    def reshaped(self, tensor, *shape):
        """A size is a number, or the name of a tensor that holds one."""
        sizes = [size if isinstance(size, str) else self.constant([size]) for size in shape]
        return self.op("Reshape", tensor, self.op("Concat", *sizes, axis=0))

    def by_head(self, rows, texts, order):
        """From a row a token to texts, tokens, heads and numbers, and then into this order."""
        return self.op("Transpose", self.reshaped(rows, texts, -1, self.width // HEAD_SIZE, HEAD_SIZE), perm=order)

    def first(self, tensor, count, axis):
        return self.op("Slice", tensor, self.constant([0]), self.constant([count]), self.constant([axis]))


def attention(graph, name, rows, asking, texts, positions, offsets):
    """Content to content, content to position, and position to content. `asking` are the rows that attend."""
    queries = graph.by_head(graph.dense(asking, f"{name}.query_proj"), texts, [0, 2, 1, 3])
    keys = graph.by_head(graph.dense(rows, f"{name}.key_proj"), texts, [0, 2, 1, 3])
    values = graph.by_head(graph.dense(rows, f"{name}.value_proj"), texts, [0, 2, 1, 3])

    def against_positions(content, projection, picked):
        # onnxruntime projects the positions once, when it loads the graph.
        projected = graph.by_head(graph.exact_dense(positions, f"{name}.{projection}"), 1, [0, 2, 3, 1])
        in_use = graph.op("Slice", projected, "first_position", "end_position", graph.constant([3]))
        return graph.op("GatherElements", graph.op("MatMul", content, in_use), picked, axis=3)

    of_content = graph.op("MatMul", queries, graph.op("Transpose", keys, perm=[0, 1, 3, 2]))
    to_position = against_positions(queries, "key_proj", offsets[0])
    from_position = graph.op("Transpose", against_positions(keys, "query_proj", offsets[1]), perm=[0, 1, 3, 2])
    scores = graph.op("Add", graph.op("Add", of_content, to_position), from_position)
    scaled = graph.op("Mul", scores, graph.constant(1 / math.sqrt(3 * HEAD_SIZE), np.float32))
    mixed = graph.op("MatMul", graph.op("Softmax", scaled, axis=-1), values)
    return graph.reshaped(graph.op("Transpose", mixed, perm=[0, 2, 1, 3]), -1, graph.width)


def layer(graph, name, rows, asking, texts, positions, offsets):
    attended = attention(graph, f"{name}.attention.self", rows, asking, texts, positions, offsets)
    summed = graph.op("Add", graph.dense(attended, f"{name}.attention.output.dense"), asking)
    middle = graph.normalised(summed, f"{name}.attention.output.LayerNorm")
    wide = graph.op("Gelu", graph.dense(middle, f"{name}.intermediate.dense"))
    summed = graph.op("Add", graph.dense(wide, f"{name}.output.dense"), middle)
    return graph.normalised(summed, f"{name}.output.LayerNorm")


def build(tensors, is_packed):
    graph = Graph(tensors, is_packed)
    texts = graph.op("Shape", "embedded", end=1)
    for_each_head = graph.op("Concat", texts, graph.constant([graph.width // HEAD_SIZE, 1, 1]), axis=0)
    offsets = [graph.op("Expand", one, for_each_head) for one in ("offsets", graph.op("Transpose", "offsets"))]
    positions = graph.normalised(graph.weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder.LayerNorm")
    rows = graph.normalised(graph.reshaped("embedded", -1, graph.width), "deberta.embeddings.LayerNorm")

    def first_rows(rows, count):
        return graph.reshaped(graph.first(graph.reshaped(rows, texts, -1, graph.width), count, 1), -1, graph.width)

    layers = sum(name.endswith("intermediate.dense.bias") for name in tensors)
    for number in range(layers - 1):
        rows = layer(graph, f"deberta.encoder.layer.{number}", rows, rows, texts, positions, offsets)
    offsets = [graph.first(offsets[0], FIRST_TOKENS, 2), graph.first(offsets[1], FIRST_TOKENS, 3)]
    asking = first_rows(rows, FIRST_TOKENS)
    rows = layer(graph, f"deberta.encoder.layer.{layers - 1}", rows, asking, texts, positions, offsets)
    logits = graph.dense(graph.op("Gelu", graph.dense(rows, "pooler.dense")), "classifier")
    graph.nodes.append(helper.make_node("Identity", [graph.reshaped(logits, texts, FIRST_TOKENS, 3)], ["logits"]))

    inputs = [
        helper.make_tensor_value_info("embedded", TensorProto.FLOAT, ["texts", "tokens", graph.width]),
        helper.make_tensor_value_info("offsets", TensorProto.INT64, ["tokens", "tokens"]),
        helper.make_tensor_value_info("first_position", TensorProto.INT64, [1]),
        helper.make_tensor_value_info("end_position", TensorProto.INT64, [1]),
    ]
    output = helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["texts", FIRST_TOKENS, 3])
    whole = helper.make_graph(graph.nodes, "deberta-v3", inputs, [output], graph.initializers.values())
    opsets = [helper.make_opsetid("", 20)] + [helper.make_opsetid("com.microsoft", 1)] * is_packed
    return helper.make_model(whole, opset_imports=opsets, ir_version=9)


if __name__ == "__main__":
    for model in (SMALL, LARGE):
        model.graph.parent.mkdir(exist_ok=True)
        onnx.save(build(read_tensors(model.files.fetch() / "model.safetensors"), model.is_packed), model.graph)
