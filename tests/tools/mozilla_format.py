"""Writes and reads a MarianNetwork as Mozilla publishes its models: Marian's binary file, in int8."""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import torch
import yaml
from marian_network import MarianNetwork, Shape
from torch import Tensor

TEXT, FLOAT32, INTGEMM8 = 0x0101, 0x0404, 0x4101
ALIGNMENT = 256


@dataclass(frozen=True)
class Item:
    name: str
    type: int
    shape: tuple[int, ...]
    data: bytes


def aligned(data: bytes) -> bytes:
    return data + bytes(-len(data) % ALIGNMENT)


def float_item(name: str, values: Tensor) -> Item:
    return Item(name, FLOAT32, (1, values.numel()), aligned(values.numpy().tobytes()))


def int8_item(name: str, shape: tuple[int, ...], values: Tensor) -> Item:
    """Rounds `values` in place to what the file then holds."""
    multiplier = 127 / values.abs().max()
    rounded = (values * multiplier).round()
    values.copy_(rounded / multiplier)
    return Item(
        name, INTGEMM8, shape, aligned(rounded.to(torch.int8).numpy().tobytes() + struct.pack("<f", multiplier))
    )


def configuration(shape: Shape) -> dict[str, Any]:
    return {
        "type": "transformer",
        "dec-cell": "ssru",
        "dec-depth": shape.decoder_layers,
        "dim-emb": shape.width,
        "dim-vocabs": [shape.source_pieces, shape.target_pieces or shape.source_pieces],
        "enc-depth": shape.encoder_layers,
        "tied-embeddings": bool(shape.target_pieces),
        "tied-embeddings-all": not shape.target_pieces,
        "transformer-decoder-autoreg": "rnn",
        "transformer-dim-ffn": shape.hidden,
        "transformer-ffn-activation": "relu",
        "transformer-heads": shape.heads,
        "transformer-postprocess": "dan",
        "transformer-postprocess-emb": "d",
        "transformer-preprocess": "",
        "transformer-tied-layers": [],
    }


def shape_of(settings: dict[str, Any]) -> Shape:
    sources, targets = settings["dim-vocabs"]
    return Shape(
        source_pieces=sources,
        target_pieces=0 if settings["tied-embeddings-all"] else targets,
        width=settings["dim-emb"],
        hidden=settings["transformer-dim-ffn"],
        heads=settings["transformer-heads"],
        encoder_layers=settings["enc-depth"],
        decoder_layers=settings["dec-depth"],
        recurrent=True,
    )


def items_of(network: MarianNetwork) -> list[Item]:
    items = []
    for name, weight in network.weights.items():
        values = weight.detach()
        if values.dim() == 1:
            items.append(float_item(name, values))
        else:  # but for the embeddings, the header has the shape of the transpose
            items.append(int8_item(name, tuple(values.shape if name.endswith("Wemb") else values.T.shape), values))
    for name, largest in network.largest_inputs.items():  # Mozilla's engines round a matrix's input by these
        factor = torch.tensor([127 / largest])
        if name.endswith("Wemb"):
            items += [int8_item(name + "_QuantMultA", (1, 1), factor), float_item("none_QuantMultA", factor)]
        else:
            items.append(float_item(name + "_QuantMultA", factor))
    return sorted(items, key=lambda item: item.name)


def write_mozilla(network: MarianNetwork, path: Path, settings: dict[str, Any] | None = None) -> None:
    """The network must have run on some sentences outside training. Its weights are rounded as the file's are."""
    dumped = yaml.safe_dump(settings or configuration(network.shape))
    text = dumped.replace("''", '""').replace("\n- ", "\n  - ").rstrip().encode() + b"\0"  # as Marian lays it out
    items = [*items_of(network), Item("special:model.yml", TEXT, (len(text),), text)]
    head = struct.pack("<2Q", 1, len(items))
    head += b"".join(
        struct.pack("<4Q", len(item.name) + 1, item.type, len(item.shape), len(item.data)) for item in items
    )
    head += b"".join(item.name.encode() + b"\0" for item in items)
    head += b"".join(struct.pack(f"<{len(item.shape)}i", *item.shape) for item in items)
    padding = ALIGNMENT - (len(head) + 8) % ALIGNMENT
    path.write_bytes(head + struct.pack("<Q", padding) + bytes(padding) + b"".join(item.data for item in items))


def read_items(file: BinaryIO) -> list[Item]:
    def numbers(form: str) -> tuple[int, ...]:
        return struct.unpack(form, file.read(struct.calcsize(form)))

    headers = [numbers("<4Q") for _ in range(numbers("<2Q")[1])]
    names = [file.read(length)[:-1].decode() for length, *_ in headers]
    shapes = [numbers(f"<{rank}i") for _, _, rank, _ in headers]
    file.read(numbers("<Q")[0])
    rows = zip(names, headers, shapes, strict=True)
    return [Item(name, kind, shape, file.read(size)) for name, (_, kind, _, size), shape in rows]


def read_mozilla(path: Path) -> MarianNetwork:
    with path.open("rb") as file:
        items = {item.name: item for item in read_items(file)}
    network = MarianNetwork(shape_of(yaml.safe_load(items["special:model.yml"].data.rstrip(b"\0"))))
    for name, weight in network.weights.items():
        data, count = bytearray(items[name].data), weight.numel()
        if items[name].type == FLOAT32:
            values = torch.frombuffer(data, dtype=torch.float32, count=count)
        else:
            values = torch.frombuffer(data, dtype=torch.int8, count=count) / struct.unpack_from("<f", data, count)[0]
        weight.data = values.view_as(weight)
    return network
