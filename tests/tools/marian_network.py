"""Marian's Transformer in PyTorch, with self-attention or an SSRU in the decoder, under Marian's own tensor names."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

END = 0
IGNORED = -100  # pads a batch


@dataclass(frozen=True)
class Shape:
    source_pieces: int
    target_pieces: int = 0  # 0 is one vocabulary and one embedding for both sides
    width: int = 128
    hidden: int = 384
    heads: int = 4
    encoder_layers: int = 2
    decoder_layers: int = 2
    recurrent: bool = False


def padded(rows: list[list[int]]) -> Tensor:
    return torch.nn.utils.rnn.pad_sequence([torch.tensor([*row, END]) for row in rows], True, IGNORED)


class MarianNetwork(torch.nn.Module):  # type: ignore[misc]
    """Matrices are [outputs, inputs], as in PyTorch."""

    def __init__(self, shape: Shape, dropout: float = 0) -> None:
        super().__init__()
        self.shape, self.dropout = shape, dropout
        self.weights = torch.nn.ParameterDict()
        self.largest_inputs: dict[str, float] = {}  # of each matrix, noted whenever the network is not training
        self.tables = ("encoder_Wemb", "decoder_Wemb") if shape.target_pieces else ("Wemb", "Wemb")
        targets = shape.target_pieces or shape.source_pieces
        for name, rows in zip(self.tables, (shape.source_pieces, targets), strict=True):
            self.weights[name] = torch.randn(rows, shape.width) / math.sqrt(2 * shape.width)
        self.weights["decoder_ff_logit_out_b"] = torch.zeros(targets)
        for at in self.layers("encoder"):
            self.add_attention(at + "self_")
            self.add_feed_forward(at + "ffn_")
        for at in self.layers("decoder"):
            if shape.recurrent:
                self.add_linear(at + "rnn_", "f", shape.width, shape.width)
                self.weights[at + "rnn_W"] = torch.randn(shape.width, shape.width) / math.sqrt(2 * shape.width)
                self.add_norm(at + "rnn_ffn")
            else:
                self.add_attention(at + "self_")
            self.add_attention(at + "context_")
            self.add_feed_forward(at + "ffn_")

    def layers(self, stack: str) -> list[str]:
        count = self.shape.encoder_layers if stack == "encoder" else self.shape.decoder_layers
        return [f"{stack}_l{depth + 1}_" for depth in range(count)]

    def add_linear(self, at: str, name: str, outputs: int, inputs: int) -> None:
        self.weights[f"{at}W{name}"] = torch.randn(outputs, inputs) / math.sqrt(3 * inputs)
        self.weights[f"{at}b{name}"] = torch.zeros(outputs)

    def add_norm(self, at: str) -> None:
        self.weights[at + "_ln_scale"] = torch.ones(self.shape.width)
        self.weights[at + "_ln_bias"] = torch.zeros(self.shape.width)

    def add_attention(self, at: str) -> None:
        for name in "qkvo":
            self.add_linear(at, name, self.shape.width, self.shape.width)
        self.add_norm(at + "Wo")

    def add_feed_forward(self, at: str) -> None:
        self.add_linear(at, "1", self.shape.hidden, self.shape.width)
        self.add_linear(at, "2", self.shape.width, self.shape.hidden)
        self.add_norm(at + "ffn")

    def product(self, x: Tensor, matrix: str, bias: str) -> Tensor:
        if not self.training:
            self.largest_inputs[matrix] = max(self.largest_inputs.get(matrix, 0), x.abs().max().item())
        return functional.linear(x, self.weights[matrix], self.weights.get(bias))

    def linear(self, x: Tensor, at: str, name: str) -> Tensor:
        return self.product(x, f"{at}W{name}", f"{at}b{name}")

    def dropped(self, x: Tensor) -> Tensor:
        return functional.dropout(x, self.dropout, self.training)

    def residual(self, x: Tensor, change: Tensor, at: str) -> Tensor:
        scale, bias = self.weights[at + "_ln_scale"], self.weights[at + "_ln_bias"]
        return functional.layer_norm(x + self.dropped(change), x.shape[-1:], scale, bias, 1e-6)

    def attend(self, x: Tensor, memory: Tensor, at: str, mask: Tensor | None) -> Tensor:
        """With no mask, each position sees those before it."""
        query, key, value = (
            self.linear(side, at, name).unflatten(-1, (self.shape.heads, -1)).transpose(1, 2)
            for side, name in ((x, "q"), (memory, "k"), (memory, "v"))
        )
        heads = functional.scaled_dot_product_attention(query, key, value, mask, is_causal=mask is None)
        return self.residual(x, self.linear(heads.transpose(1, 2).flatten(2), at, "o"), at + "Wo")

    def recur(self, x: Tensor, at: str) -> Tensor:
        forget = self.linear(x, at, "f").sigmoid()
        fresh = (1 - forget) * self.linear(x, at, "")
        cells = [torch.zeros_like(x[:, 0])]
        for kept, added in zip(forget.unbind(1), fresh.unbind(1), strict=True):
            cells.append(kept * cells[-1] + added)
        return self.residual(x, torch.stack(cells[1:], 1).relu(), at + "ffn")

    def feed_forward(self, x: Tensor, at: str) -> Tensor:
        return self.residual(x, self.linear(self.linear(x, at, "1").relu(), at, "2"), at + "ffn")

    def placed(self, vectors: Tensor) -> Tensor:
        half = self.shape.width // 2
        steps = half - 1 if self.shape.recurrent else half  # Marian's own spacing, or that of Transformers' port
        angles = torch.arange(vectors.shape[1])[:, None] * 1e-4 ** (torch.arange(half) / steps)
        return self.dropped(vectors * math.sqrt(self.shape.width) + torch.cat([angles.sin(), angles.cos()], 1))

    def hidden(self, source: Tensor, target: Tensor) -> Tensor:
        """[batch, target tokens, width]: the vector that predicts each token of `target`."""
        mask = (source != IGNORED)[:, None, None]
        memory = self.placed(functional.embedding(source.clamp(min=0), self.weights[self.tables[0]]))
        for at in self.layers("encoder"):
            memory = self.feed_forward(self.attend(memory, memory, at + "self_", mask), at + "ffn_")
        before = functional.embedding(target[:, :-1].clamp(min=0), self.weights[self.tables[1]])
        x = self.placed(functional.pad(before, (0, 0, 1, 0)))
        for at in self.layers("decoder"):
            x = self.recur(x, at + "rnn_") if self.shape.recurrent else self.attend(x, x, at + "self_", None)
            x = self.feed_forward(self.attend(x, memory, at + "context_", mask), at + "ffn_")
        return x

    def logits(self, hidden: Tensor) -> Tensor:
        return self.product(hidden, self.tables[1], "decoder_ff_logit_out_b")

    def loss(self, sources: list[list[int]], targets: list[list[int]], smoothing: float = 0) -> Tensor:
        target = padded(targets)
        real = target != IGNORED
        logits = self.logits(self.hidden(padded(sources), target)[real])
        return functional.cross_entropy(logits, target[real], label_smoothing=smoothing)
