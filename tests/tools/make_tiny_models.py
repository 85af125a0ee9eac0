"""Writes the tiny checkpoints of tests/fixtures/models, or those that are named. Run record_expected.py afterwards.

Each is trained for a few seconds to translate word by word, so that its hypotheses end and its attention aligns.
"""

import json
import random
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import tiny_families
import torch
from tiny_task import FOLDER, learn_pieces, pairs, train, write_table
from transformers import MarianConfig, MarianMTModel, T5Config, T5ForConditionalGeneration

PROMPTS = {"de": "into German: ", "fr": "into French: "}


def write_t5(folder: Path, dtype: torch.dtype, **settings: Any) -> None:
    sources, targets = pairs(200)
    lines = [*sources, *targets, *list(PROMPTS.values()) * 50]
    pieces = learn_pieces(folder / "spiece.model", lines, pad_id=0, eos_id=1, unk_id=2, bos_id=-1)
    config = T5Config(
        vocab_size=len(pieces) + 5,  # rows without text, as in every real T5
        d_model=16,
        d_kv=6,
        d_ff=24,
        num_heads=3,
        dropout_rate=0,
        decoder_start_token_id=0,
        task_specific_params={f"translation_en_to_{code}": {"prefix": text} for code, text in PROMPTS.items()},
        **settings,
    )
    model = T5ForConditionalGeneration(config)
    if not config.scale_decoder_outputs:
        model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.shared.weight) / 4)
    train(model, folder, PROMPTS["de"])
    model.to(dtype).save_pretrained(folder)


def marian_pieces(folder: Path) -> list[list[str]]:
    """The pieces of each side that have text, in another order than SentencePiece's."""
    sides = zip(("source.spm", "target.spm"), pairs(200), strict=True)
    return [sorted(learn_pieces(folder / name, lines)[3:]) for name, lines in sides]


def train_marian(folder: Path, prompt: str, pad: int, tokenizer: dict[str, Any], **settings: Any) -> Any:
    (folder / "tokenizer_config.json").write_text(json.dumps(tokenizer))
    config = MarianConfig(
        d_model=16,
        encoder_ffn_dim=24,
        decoder_ffn_dim=20,
        encoder_attention_heads=4,
        decoder_attention_heads=2,
        decoder_layers=2,
        max_position_embeddings=256,
        dropout=0,
        init_std=0.15,
        pad_token_id=pad,
        decoder_start_token_id=pad,
        **settings,
    )
    model = MarianMTModel(config)
    train(model, folder, prompt)
    return model


def state_of(model: Any) -> Any:
    state = model.state_dict()
    for name in [name for name in state if "embed_positions" in name]:
        del state[name]
    return state


def write_marian(folder: Path) -> None:
    """As the older OPUS-MT models are: one vocabulary, language tags, and PyTorch's layout from before 1.6."""
    source, target = marian_pieces(folder)
    shared = sorted({*source, *target})
    size = write_table(folder / "vocab.json", ["</s>", "<unk>", ">>nl<<", ">>de<<", ">>af<<", *shared, "<pad>"])
    model = train_marian(
        folder,
        ">>de<< ",
        size - 1,
        {"source_lang": "en", "target_lang": "gmw"},
        vocab_size=size,
        encoder_layers=2,
        activation_function="swish",
        scale_embedding=True,
    )
    torch.save(state_of(model), folder / "pytorch_model.bin", _use_new_zipfile_serialization=False)


def write_separate_marian(folder: Path) -> None:
    """A vocabulary for each side, an end token that is not 0, and fp16 in PyTorch's zip layout."""
    source, target = (["<pad>", "<unk>", *side[:5], "</s>", *side[5:]] for side in marian_pieces(folder))
    model = train_marian(
        folder,
        "",
        0,
        {"source_lang": "eng", "target_lang": "deu", "separate_vocabs": True},
        vocab_size=write_table(folder / "vocab.json", source),
        decoder_vocab_size=write_table(folder / "target_vocab.json", target),
        share_encoder_decoder_embeddings=False,
        eos_token_id=source.index("</s>"),
        encoder_layers=1,
        activation_function="gelu",
    )
    state = state_of(model.half())
    name = "model.encoder.layers.0.fc1.weight"  # converted checkpoints hold views: this one is offset and transposed
    state[name] = torch.cat([state[name].T] * 2)[16:].T
    torch.save(state, folder / "pytorch_model.bin")


def fresh(name: str) -> Path:
    random.seed(name)
    torch.manual_seed(1)
    shutil.rmtree(FOLDER / name, ignore_errors=True)
    (FOLDER / name).mkdir(parents=True)
    return FOLDER / name


WRITERS: dict[str, Callable[[Path], None]] = {
    "t5": partial(write_t5, dtype=torch.float32, num_layers=2),
    "flan": partial(
        write_t5,
        dtype=torch.bfloat16,
        num_layers=1,
        num_decoder_layers=2,
        feed_forward_proj="gated-gelu",
        tie_word_embeddings=False,
    ),
    "marian": write_marian,
    "marian-separate": write_separate_marian,
    "madlad": tiny_families.write_madlad,
    "mt5": tiny_families.write_mt5,
    "m2m100": tiny_families.write_m2m100,
    "nllb": tiny_families.write_nllb,
    "mbart": tiny_families.write_mbart,
    "mozilla": tiny_families.write_mozilla_model,
}


def main() -> None:
    torch.set_num_threads(1)
    for name in sys.argv[1:] or WRITERS:
        WRITERS[name](fresh(name))
    for unused in FOLDER.glob("*/generation_config.json"):
        unused.unlink()


if __name__ == "__main__":
    main()
