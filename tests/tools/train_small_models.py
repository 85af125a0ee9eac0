"""Trains two small Chinese-English models that really translate, to stand in for published ones.

FOLDER/marian is laid out as OPUS-MT's are, and FOLDER/mozilla as Mozilla's. FOLDER/shuffled is the first with the
values of each matrix in random order. It takes 14 minutes on one core, and resumes if it is stopped.
"""

import argparse
import json
import random
import shutil
from dataclasses import replace
from pathlib import Path

import sentencepiece
import torch
from marian_network import END, MarianNetwork, Shape
from mozilla_format import write_mozilla
from safetensors.torch import save_file
from torch import Tensor

SHAPE = Shape(source_pieces=4000, target_pieces=2000)
PAD = 2
BATCH = 96

Examples = list[tuple[list[int], list[int]]]


def learn_vocabulary(text: Path, path: Path, size: int) -> None:
    if path.exists():
        return
    with path.open("wb") as model:
        sentencepiece.SentencePieceTrainer.train(
            input=str(text),
            model_writer=model,
            vocab_size=size,
            eos_id=END,
            unk_id=1,
            pad_id=PAD,
            bos_id=-1,
            num_threads=1,
            minloglevel=2,
        )


def read_examples(data: Path, part: str, folder: Path) -> Examples:
    sources, targets = (
        sentencepiece.SentencePieceProcessor(str(folder / model)).encode((data / name).read_text().splitlines())
        for model, name in (("source.spm", f"{part}.zh"), ("target.spm", f"{part}.en"))
    )
    return list(zip(sources, targets, strict=True))


def batches_of(examples: Examples, seed: int) -> list[Examples]:
    chance = random.Random(seed)
    ordered = sorted(examples, key=lambda pair: len(pair[1]) + len(pair[0]) + 2 * chance.random())
    batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    chance.shuffle(batches)
    return batches


def loss_on(network: MarianNetwork, examples: Examples, smoothing: float = 0) -> Tensor:
    return network.loss([source for source, _ in examples], [target for _, target in examples], smoothing)


def train(network: MarianNetwork, examples: Examples, state: Path, epochs: int, rate: float) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), rate, (0.9, 0.98), weight_decay=0.05, fused=True)
    done = 0
    if state.exists():
        saved = torch.load(state)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["epochs"]
    for epoch in range(done, epochs):
        batches = batches_of(examples, epoch)
        for step, batch in enumerate(batches):
            part = (epoch + (step + 1) / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = rate * min(part / 0.1, (1 - part) / 0.9)
            optimiser.zero_grad()
            loss_on(network, batch, 0.1).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
        saved = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "epochs": epoch + 1}
        torch.save(saved, state.with_suffix(".part"))
        state.with_suffix(".part").replace(state)
        print(f"{state.stem}: epoch {epoch + 1} of {epochs}", flush=True)


def transformers_tensors(network: MarianNetwork) -> dict[str, Tensor]:
    weights = {name: weight.detach().clone() for name, weight in network.weights.items()}
    weights["decoder_Wemb"][PAD] = 0  # Transformers starts with this row, where Marian starts with zeros
    tensors = {"final_logits_bias": weights["decoder_ff_logit_out_b"][None]}
    for stack in ("encoder", "decoder"):
        tensors[f"model.{stack}.embed_tokens.weight"] = weights[f"{stack}_Wemb"]
        for depth, at in enumerate(network.layers(stack)):
            parts = {"fc1": ("ffn_W1", "ffn_b1"), "fc2": ("ffn_W2", "ffn_b2")}
            parts["final_layer_norm"] = ("ffn_ffn_ln_scale", "ffn_ffn_ln_bias")
            for theirs, ours in [("self_attn", "self"), ("encoder_attn", "context")][: 1 if stack == "encoder" else 2]:
                parts[f"{theirs}_layer_norm"] = (f"{ours}_Wo_ln_scale", f"{ours}_Wo_ln_bias")
                for name in ("q", "k", "v", "out"):
                    parts[f"{theirs}.{name}_proj"] = (f"{ours}_W{name[0]}", f"{ours}_b{name[0]}")
            for name, (weight, bias) in parts.items():
                tensors[f"model.{stack}.layers.{depth}.{name}.weight"] = weights[at + weight]
                tensors[f"model.{stack}.layers.{depth}.{name}.bias"] = weights[at + bias]
    return tensors


def write_marian(tensors: dict[str, Tensor], vocabularies: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for model, table in (("source.spm", "vocab.json"), ("target.spm", "target_vocab.json")):
        splitter = sentencepiece.SentencePieceProcessor(str(shutil.copy(vocabularies / model, folder)))
        (folder / table).write_text(json.dumps({splitter.id_to_piece(i): i for i in range(len(splitter))}))
    tokenizer = {"source_lang": "zh", "target_lang": "en", "separate_vocabs": True}
    (folder / "tokenizer_config.json").write_text(json.dumps(tokenizer))
    config = {
        "model_type": "marian",
        "d_model": SHAPE.width,
        "activation_function": "relu",
        "scale_embedding": True,
        "share_encoder_decoder_embeddings": False,
        "vocab_size": SHAPE.source_pieces,
        "decoder_vocab_size": SHAPE.target_pieces,
        "eos_token_id": END,
        "pad_token_id": PAD,
        "decoder_start_token_id": PAD,
    }
    for stack, layers in (("encoder", SHAPE.encoder_layers), ("decoder", SHAPE.decoder_layers)):
        config |= {f"{stack}_layers": layers, f"{stack}_ffn_dim": SHAPE.hidden, f"{stack}_attention_heads": SHAPE.heads}
    (folder / "config.json").write_text(json.dumps(config))
    save_file(tensors, folder / "model.safetensors", {"format": "pt"})


def shuffled(tensor: Tensor) -> Tensor:
    return tensor.flatten()[torch.randperm(tensor.numel())].view_as(tensor) if tensor.dim() == 2 else tensor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with train.zh, train.en, dev.zh and dev.en")
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    data, folder = options.data, options.folder
    torch.set_num_threads(1)
    torch.manual_seed(1)
    (folder / "mozilla").mkdir(parents=True, exist_ok=True)
    learn_vocabulary(data / "train.zh", folder / "source.spm", SHAPE.source_pieces)
    learn_vocabulary(data / "train.en", folder / "target.spm", SHAPE.target_pieces)
    examples = read_examples(data, "train", folder)

    marian = MarianNetwork(SHAPE, dropout=0.1)
    train(marian, examples, folder / "marian.pt", 12, 3e-3)
    tensors = transformers_tensors(marian)
    write_marian(tensors, folder, folder / "marian")
    write_marian({name: shuffled(tensor) for name, tensor in tensors.items()}, folder, folder / "shuffled")

    mozilla = MarianNetwork(replace(SHAPE, recurrent=True), dropout=0.1)
    mozilla.load_state_dict(marian.state_dict(), strict=False)  # only the recurrent units start afresh
    train(mozilla, examples, folder / "mozilla.pt", 4, 2e-3)
    with torch.no_grad():
        loss_on(mozilla.eval(), read_examples(data, "dev", folder))
    write_mozilla(mozilla, folder / "mozilla" / "model.zhen.intgemm.alphas.bin")
    shutil.copy(folder / "source.spm", folder / "mozilla" / "srcvocab.zhen.spm")
    shutil.copy(folder / "target.spm", folder / "mozilla" / "trgvocab.zhen.spm")


if __name__ == "__main__":
    main()
