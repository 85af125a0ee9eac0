"""The task that the tiny checkpoints learn: a dozen English words, each with one German translation."""

import io
import json
import random
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import sentencepiece
import torch
from transformers import AutoTokenizer

FOLDER = Path(__file__).parents[1] / "fixtures" / "models"
ENGLISH = "cat dog house garden sees finds small green bird old water bread"
GERMAN = "Katze Hund Haus Garten sieht findet klein grün Vogel alt Wasser Brot"
LEXICON = dict(zip(ENGLISH.split(), GERMAN.split(), strict=True))
PAIRS_TO_RECORD = [
    ("cat sees green bird.", "Katze sieht grün Vogel."),
    ("  old   dog ﬁnds 水 and 🐈 bread. ", "alt Hund findet € Brot"),
    ("small house garden water " * 35, "klein Haus Garten Wasser " * 35),  # past T5's furthest bucket
]


def pairs(count: int) -> tuple[list[str], list[str]]:
    sentences = [random.sample(list(LEXICON), random.randint(2, 6)) for _ in range(count)]
    return [" ".join(s) + "." for s in sentences], [" ".join(map(LEXICON.__getitem__, s)) + "." for s in sentences]


def learn_pieces(path: Path, lines: list[str], size: int = 70, **settings: Any) -> list[str]:
    model = io.BytesIO()
    with tempfile.NamedTemporaryFile("w") as rules:  # the usual normalisation table would take 240 kB
        print("FB01\t66 69", file=rules, flush=True)  # the ligature fi
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(lines),
            model_writer=model,
            vocab_size=size,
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


def fit(
    model: Any, loss_on: Callable[[list[str], list[str]], torch.Tensor], steps: int = 500, rate: float = 0.015
) -> None:
    with torch.no_grad():  # with norms of one and biases of zero, a reader could skip them and pass
        for name, weight in [*model.named_parameters(), *model.named_buffers()]:
            if weight.squeeze().dim() == 1 and "inv_freq" not in name:
                weight += 0.1 * torch.randn_like(weight)
    optimiser = torch.optim.Adam(model.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps)
    for _ in range(steps):
        loss = loss_on(*pairs(24))
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        schedule.step()
    print(f"loss {loss.item():.2f}")


def train(model: Any, folder: Path, prompt: str, **tokenizer_settings: Any) -> Any:
    """Trains a model of Transformers with the tokenizer in its folder, and returns that."""
    model.config.save_pretrained(folder)
    tokenizer = AutoTokenizer.from_pretrained(folder, **tokenizer_settings)

    def loss_on(sources: list[str], targets: list[str]) -> Any:
        batch = tokenizer([prompt + text for text in sources], text_target=targets, padding=True, return_tensors="pt")
        batch["labels"][batch["labels"] == tokenizer.pad_token_id] = -100
        return model(**batch).loss

    fit(model, loss_on)
    return tokenizer


def write_table(path: Path, pieces: list[str]) -> int:
    path.write_text(json.dumps({piece: i for i, piece in enumerate(pieces)}, ensure_ascii=False))
    return len(pieces)


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    return round(value, 5) if isinstance(value, float) else value


def write_expected(name: str, pairs: list[dict[str, Any]], searches: list[dict[str, Any]]) -> None:
    def lines(items: list[dict[str, Any]]) -> str:
        return ",\n".join(json.dumps(rounded(item), ensure_ascii=False, separators=(",", ":")) for item in items)

    (FOLDER / f"{name}.expected.json").write_text(
        f'{{"pairs":[\n{lines(pairs)}\n],"searches":[\n{lines(searches)}\n]}}\n'
    )
