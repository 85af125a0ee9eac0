"""Makes a checkpoint that stands in for a published one whose weights are not at hand."""

import argparse
import json
import random
import shutil
from pathlib import Path

import sentencepiece
import torch
from marian_network import MarianNetwork
from mozilla_format import shape_of, write_mozilla
from sentencepiece.sentencepiece_model_pb2 import ModelProto
from tiny_task import fit, pairs
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import AutoConfig, AutoModelForSeq2SeqLM


def write_random(source: Path, folder: Path) -> None:
    """From a folder with a published config.json and tokenizer: two layers a side, and random weights."""
    shutil.copytree(source, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    config = AutoConfig.from_pretrained(folder)
    for key in ("encoder_layers", "decoder_layers", "num_layers", "num_decoder_layers"):
        if hasattr(config, key):
            setattr(config, key, 2)
    config.init_std = 0.06  # with less, the output would hardly depend on the source
    model = AutoModelForSeq2SeqLM.from_config(config, dtype=torch.float32)
    with torch.no_grad():
        for weight in model.parameters():
            if weight.dim() == 1:
                weight += 0.1 * torch.randn_like(weight)
    model.save_pretrained(folder, max_shard_size="200MB")


def write_bart(source: Path, folder: Path) -> None:
    """From a folder with BART: its trained weights, with files that make Beamscope take it for an mBART-50.

    BART's <s> stands where mBART has its language tags, so it is named en_XX. Its pieces keep their ids, but are given
    as a Unigram model that prefers few and early pieces, which splits ordinary English nearly as BART's own does.
    FOLDER/bart is the same under its true type, for Transformers.
    """
    config = json.loads((source / "config.json").read_text())
    ids = json.loads((source / "vocab.json").read_text())
    pieces = ["en_XX", *sorted(ids, key=ids.get)[1 : config["vocab_size"]]]
    scores = [(piece.replace("Ġ", "▁"), -10 - rank / 10_000) for rank, piece in enumerate(pieces)]
    tokenizer = Tokenizer(models.Unigram(scores, ids["<unk>"]))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing("en_XX $A </s>", None, [("en_XX", 0), ("</s>", 2)])
    for place, model_type in ((folder, "mbart"), (folder / "bart", "bart")):
        place.mkdir(parents=True)
        (place / "model.safetensors").symlink_to((source / "model.safetensors").resolve())
        (place / "config.json").write_text(json.dumps(config | {"model_type": model_type}))
        (place / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": "TokenizersBackend"}))
        tokenizer.save(str(place / "tokenizer.json"))


def write_full_mozilla(source: Path, folder: Path) -> None:
    """From a folder with Mozilla's metadata.json and one vocab.*.spm: a model of that size, briefly trained.

    It learns the task of the tiny models, whose sentences are written to sentences.txt.
    """
    shutil.copytree(source, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    metadata = json.loads((folder / "metadata.json").read_text())
    config = metadata["modelConfig"]
    network = MarianNetwork(shape_of(config))
    encode = sentencepiece.SentencePieceProcessor(str(next(folder.glob("vocab.*.spm")))).encode
    fit(network, lambda sources, targets: network.loss(encode(sources), encode(targets)), steps=100, rate=0.001)
    with torch.no_grad():
        network.eval().loss(*map(encode, pairs(100)))
    path = folder / "model.intgemm.alphas.bin"
    write_mozilla(network, path, config)
    (folder / "sentences.txt").write_text("\n".join(pairs(200)[0]) + "\n")
    print(f"{path.stat().st_size} bytes; the published file has {metadata['byteSize']}")


def write_wide(source: Path, folder: Path) -> None:
    """From a folder with t5-small, whose layers are as large as OPUS-MT's: the same with its 58,101 pieces.

    The new pieces match no text and share the row of the rarest piece, so the model still translates.
    """
    model = AutoModelForSeq2SeqLM.from_pretrained(source)
    pieces = ModelProto.FromString((source / "spiece.model").read_bytes())
    own = len(pieces.pieces)
    for index in range(own, 58_101):
        pieces.pieces.add(piece=f"\ue000{index}", score=-99)
    model.resize_token_embeddings(len(pieces.pieces), mean_resizing=False)
    with torch.no_grad():
        model.shared.weight[own:] = model.shared.weight[own - 1]
    model.save_pretrained(folder)
    (folder / "spiece.model").write_bytes(pieces.SerializeToString())
    (folder / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": "T5Tokenizer", "extra_ids": 0}))


def main() -> None:
    writers = {"random": write_random, "bart": write_bart, "mozilla": write_full_mozilla, "wide": write_wide}
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name}: {writer.__doc__}" for name, writer in writers.items()),
    )
    parser.add_argument("kind", choices=writers)
    parser.add_argument("source", type=Path)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    torch.set_num_threads(1)
    random.seed(1)
    torch.manual_seed(1)
    writers[options.kind](options.source, options.folder)


if __name__ == "__main__":
    main()
