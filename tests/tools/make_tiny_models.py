"""Has Transformers write the tiny checkpoints of tests/fixtures/models. Run record_expected.py afterwards.

Each is trained for a few seconds to translate word by word, so that its hypotheses end and its attention aligns.
"""

import io
import json
import random
import shutil
import tempfile
from pathlib import Path
from typing import Any

import sentencepiece
import torch
from transformers import (
    AutoTokenizer,
    MarianConfig,
    MarianMTModel,
    T5Config,
    T5ForConditionalGeneration,
)

FOLDER = Path(__file__).parents[1] / "fixtures" / "models"
ENGLISH = "cat dog house garden sees finds small green bird old water bread"
GERMAN = "Katze Hund Haus Garten sieht findet klein grün Vogel alt Wasser Brot"
LEXICON = dict(zip(ENGLISH.split(), GERMAN.split(), strict=True))
PROMPTS = {"de": "into German: ", "fr": "into French: "}


def pairs(count: int) -> tuple[list[str], list[str]]:
    sentences = [random.sample(list(LEXICON), random.randint(2, 6)) for _ in range(count)]
    return [" ".join(s) + "." for s in sentences], [" ".join(map(LEXICON.__getitem__, s)) + "." for s in sentences]


def learn_pieces(path: Path, lines: list[str], **settings: int) -> list[str]:
    model = io.BytesIO()
    with tempfile.NamedTemporaryFile("w") as rules:  # the usual normalisation table would take 240 kB
        print("FB01\t66 69", file=rules, flush=True)  # the ligature fi
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(lines),
            model_writer=model,
            vocab_size=70,
            hard_vocab_limit=False,
            character_coverage=1,
            normalization_rule_tsv=rules.name,
            num_threads=1,
            minloglevel=2,
            **settings,
        )
    path.write_bytes(model.getvalue())
    splitter = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return [splitter.id_to_piece(i) for i in range(len(splitter))]


def train(model: Any, folder: Path, prompt: str) -> None:
    model.config.save_pretrained(folder)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    with torch.no_grad():  # with norms of one and biases of zero, a reader could skip them and pass
        for weight in [*model.parameters(), *model.buffers()]:
            if weight.squeeze().dim() == 1:
                weight += 0.1 * torch.randn_like(weight)
    steps = 500
    optimiser = torch.optim.Adam(model.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.015, total_steps=steps)
    for _ in range(steps):
        sources, targets = pairs(24)
        batch = tokenizer([prompt + text for text in sources], text_target=targets, padding=True, return_tensors="pt")
        batch["labels"][batch["labels"] == tokenizer.pad_token_id] = -100
        loss = model(**batch).loss
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        schedule.step()
    print(f"{folder.name}: loss {loss.item():.2f}")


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


def write_table(path: Path, pieces: list[str]) -> int:
    path.write_text(json.dumps({piece: i for i, piece in enumerate(pieces)}, ensure_ascii=False))
    return len(pieces)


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


def main() -> None:
    torch.set_num_threads(1)
    write_t5(fresh("t5"), torch.float32, num_layers=2)
    write_t5(
        fresh("flan"),
        torch.bfloat16,
        num_layers=1,
        num_decoder_layers=2,
        feed_forward_proj="gated-gelu",
        tie_word_embeddings=False,
    )
    write_marian(fresh("marian"))
    write_separate_marian(fresh("marian-separate"))
    for unused in FOLDER.glob("*/generation_config.json"):
        unused.unlink()


if __name__ == "__main__":
    main()
