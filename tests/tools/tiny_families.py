"""Tiny checkpoints of the newer families, with the files and features of the published ones."""

import json
import shutil
from pathlib import Path
from typing import Any

import sentencepiece
import torch
from marian_network import END, MarianNetwork, Shape, padded
from mozilla_format import write_mozilla
from sentencepiece.sentencepiece_model_pb2 import ModelProto
from tiny_task import PAIRS_TO_RECORD, fit, learn_pieces, pairs, train, write_expected, write_table
from transformers import AutoModelForSeq2SeqLM, M2M100Config, MBartConfig, MT5Config, NllbTokenizer, T5Config

BYTES = 256
T5_SHAPE = {"d_model": 16, "d_kv": 6, "d_ff": 24, "num_heads": 3, "num_layers": 2, "dropout_rate": 0}
BART_SHAPE = {
    "d_model": 16,
    "encoder_layers": 1,
    "decoder_layers": 2,
    "encoder_ffn_dim": 24,
    "decoder_ffn_dim": 20,
    "encoder_attention_heads": 4,
    "decoder_attention_heads": 2,
    "dropout": 0,
    "attention_dropout": 0,
    "encoder_layerdrop": 0,
    "decoder_layerdrop": 0,
    "init_std": 0.15,
    "scale_embedding": True,
    "decoder_start_token_id": 2,
}


def both_sides() -> list[str]:
    sources, targets = pairs(200)
    return sources + targets


def untied_t5(config: Any) -> Any:
    model = AutoModelForSeq2SeqLM.from_config(config)
    model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.shared.weight) / 4)
    return model


def keep_only_tokenizer_json(tokenizer: Any, folder: Path, model_file: str) -> None:
    """As Transformers 5 saves a fine-tuned model."""
    tokenizer.save_pretrained(folder)
    (folder / model_file).unlink()
    for name in ("tokenizer.json", "tokenizer_config.json"):
        (folder / name).write_text(json.dumps(json.loads((folder / name).read_text()), ensure_ascii=False))


def use_general_tokenizer(folder: Path) -> None:
    """T5Tokenizer has T5's ids built in and no byte fallback. This one follows the SentencePiece model."""
    shutil.copy(folder / "spiece.model", folder / "tokenizer.model")
    settings = {"tokenizer_class": "TokenizersBackend", "pad_token": "<s>", "eos_token": "</s>", "add_eos_token": True}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))


def write_madlad(folder: Path) -> None:
    """Tags as pieces, byte fallback, other ids for padding and the end, and shards."""
    tags = ["\n", "<2back_translated>", "<2de>", "<2en>", "<2fr>", "<2fr_CA>", "<2zh>", "<2zh_Hant>"]
    pieces = learn_pieces(
        folder / "spiece.model", both_sides(), 78 + BYTES, user_defined_symbols=tags, byte_fallback=True
    )
    use_general_tokenizer(folder)
    special = {"decoder_start_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}
    model = untied_t5(
        T5Config(
            vocab_size=len(pieces), feed_forward_proj="gated-gelu", tie_word_embeddings=False, **special, **T5_SHAPE
        )
    )
    train(model, folder, "<2de> ")
    model.half().save_pretrained(folder, max_shard_size="16KB")
    for name in ("tokenizer.model", "tokenizer_config.json"):
        (folder / name).unlink()


def write_mt5(folder: Path) -> None:
    lines = [*both_sides(), *["translate English to German: "] * 50]
    pieces = learn_pieces(folder / "spiece.model", lines, 80, pad_id=0, eos_id=1, unk_id=2, bos_id=-1)
    model = untied_t5(MT5Config(vocab_size=len(pieces) + 5, **T5_SHAPE))
    tokenizer = train(model, folder, "translate English to German: ", extra_ids=3)
    model.half().save_pretrained(folder)
    keep_only_tokenizer_json(tokenizer, folder, "spiece.model")


def write_m2m100(folder: Path) -> None:
    pieces = learn_pieces(folder / "sentencepiece.bpe.model", both_sides(), 100, model_type="bpe")
    size = write_table(folder / "vocab.json", ["<s>", "<pad>", "</s>", "<unk>", *sorted(pieces[3:])])
    model = AutoModelForSeq2SeqLM.from_config(M2M100Config(vocab_size=size + 100 + 8, **BART_SHAPE))
    train(model, folder, "", src_lang="en", tgt_lang="de")
    model.half().save_pretrained(folder)


def write_nllb(folder: Path) -> None:
    model_file = folder / "sentencepiece.bpe.model"
    pieces = learn_pieces(model_file, both_sides(), 100, model_type="bpe")
    ids = {piece: i for i, piece in enumerate(["<s>", "<pad>", "</s>", "<unk>", *pieces[3:]])}
    cuts = ((piece[:at], piece[at:]) for piece in pieces[3:] for at in range(1, len(piece)))
    tags = ["arb_Arab", "deu_Latn", "eng_Latn", "pes_Arab", "nob_Latn", "swh_Latn", "yue_Hant", "zho_Hans", "zho_Hant"]
    rules = ModelProto.FromString(model_file.read_bytes()).normalizer_spec.precompiled_charsmap
    merges = [cut for cut in cuts if set(cut) <= ids.keys()]
    tokenizer = NllbTokenizer(ids, merges, extra_special_tokens=tags, _spm_precompiled_charsmap=rules)
    keep_only_tokenizer_json(tokenizer, folder, model_file.name)
    model = AutoModelForSeq2SeqLM.from_config(M2M100Config(vocab_size=len(tokenizer) + 2, **BART_SHAPE))
    train(model, folder, "", src_lang="eng_Latn", tgt_lang="deu_Latn")
    model.half().save_pretrained(folder)


def write_mbart(folder: Path) -> None:
    pieces = learn_pieces(folder / "sentencepiece.bpe.model", both_sides())
    (folder / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": "MBart50Tokenizer"}))
    config = MBartConfig(vocab_size=len(pieces) + 1 + 52 + 1, max_position_embeddings=512, **BART_SHAPE)
    model = AutoModelForSeq2SeqLM.from_config(config)
    train(model, folder, "", src_lang="en_XX", tgt_lang="de_DE")
    model.half().save_pretrained(folder)


def write_mozilla_model(folder: Path) -> None:
    """Transformers cannot run it, so what is expected of it is recorded here, from MarianNetwork."""
    path = folder / "vocab.ende.spm"
    pieces = learn_pieces(path, both_sides(), 70 + BYTES, eos_id=END, unk_id=1, bos_id=-1, byte_fallback=True)
    encode = sentencepiece.SentencePieceProcessor(str(path)).encode
    network = MarianNetwork(Shape(len(pieces), width=16, hidden=24, heads=2, encoder_layers=1, recurrent=True))
    fit(network, lambda sources, targets: network.loss(encode(sources), encode(targets)))
    with torch.no_grad():
        network.eval().loss(*map(encode, pairs(24)))
        write_mozilla(network, folder / "model.ende.intgemm.alphas.bin")
        records = []
        for source, target in PAIRS_TO_RECORD:
            ids = padded([encode(target)])
            log_probs = network.logits(network.hidden(padded([encode(source)]), ids)).log_softmax(-1)
            record = {"source": source, "target": target, "source_ids": encode(source), "target_ids": ids[0].tolist()}
            records.append(record | {"log_probs": log_probs.gather(-1, ids[..., None]).flatten().tolist()})
    write_expected(folder.name, records, [])
