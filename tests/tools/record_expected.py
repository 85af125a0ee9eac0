"""Records what Transformers and the reference search give, for tests/model/parity_test.cpp to replay."""

import argparse
import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import sentencepiece
import torch
from oracle import SCORINGS, Oracle, Search

FOLDER = Path(__file__).parents[1] / "fixtures" / "models"
NINE = [Search(scoring) for scoring in SCORINGS]
EDGES = [
    Search(beam=1),
    Search(beam=12, alpha=0.6, beta=0.4),
    Search(beta=0),
    Search(alpha=1, max_length=12),
    Search("ln+cp+cs", ln_weight=1.5, ln_offset=0, cp_weight=1, max_length=6),
]

TINY_PAIRS = [
    ("cat sees green bird.", "Katze sieht grün Vogel."),
    ("  old   dog ﬁnds 水 and 🐈 bread. ", "alt Hund findet € Brot"),
    ("small house garden water " * 35, "klein Haus Garten Wasser " * 35),  # past T5's furthest bucket
]
TINY_SEARCHES = [
    *(("old dog finds small green house.", search) for search in NINE + EDGES),
    *(("bird bird water, cat sees garden bread bread.", search) for search in NINE),
]
REAL_PAIRS = [
    ("The ferry leaves at 7:45 if the fog lifts.", "Die Fähre legt um 7:45 Uhr ab, wenn sich der Nebel lichtet."),
    ("“Naïve” ﬁsh cost €3½ in 東京\u00a0— really…", "„Naive“ Fische kosten in Tokio 3,50 €."),
]
REAL_SEARCHES = [
    (text, search) for text in ("Well, thanks again, dear old friend.", "Mind the gap.") for search in NINE
]


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    return round(value, 5) if isinstance(value, float) else value


def loadable(folder: Path, copy: Path) -> str:
    """The same values, saved again. Transformers refuses PyTorch's old layout, and with fp16 rounds its own sines."""
    shutil.copytree(folder, copy, dirs_exist_ok=True)
    for weights in copy.glob("*.bin"):
        state = torch.load(weights, weights_only=False)  # make_tiny_models.py wrote it
        torch.save({name: tensor.float() for name, tensor in state.items()}, weights)
    return str(copy)


def record(reference: Path, name: str, attention: str) -> None:
    folder = FOLDER / name
    tiny = folder.is_dir()
    spiece = folder / "spiece.model"
    text_pieces = len(sentencepiece.SentencePieceProcessor(str(spiece))) if spiece.exists() else 32000
    with tempfile.TemporaryDirectory() as copy:
        oracle = Oracle(reference, loadable(folder, Path(copy)) if tiny else name, attention, text_pieces=text_pieces)
    pairs = [
        {
            "source": source,
            "target": target,
            "source_ids": oracle.source_ids(source),
            "target_ids": oracle.target_ids(target),
            "log_probs": oracle.force([source], [oracle.target_ids(target)])[0].log_probs,
        }
        for source, target in (TINY_PAIRS if tiny else REAL_PAIRS)
    ]
    searches = [
        {"source": text, "attention": attention, "options": search.by_flag(), "beam": oracle.final_beam(text, search)}
        for text, search in (TINY_SEARCHES if tiny else REAL_SEARCHES)
    ]

    def lines(items: list[dict[str, Any]]) -> str:
        return ",\n".join(json.dumps(rounded(item), ensure_ascii=False, separators=(",", ":")) for item in items)

    path = FOLDER / f"{Path(name).name}.expected.json"
    path.write_text(f'{{"pairs":[\n{lines(pairs)}\n],"searches":[\n{lines(searches)}\n]}}\n')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="the reference search's Python file")
    reference = parser.parse_args().reference
    torch.set_num_threads(1)
    record(reference, "t5", "1")
    record(reference, "flan", "0:0,2")
    record(reference, "marian", "1:0")
    record(reference, "marian-separate", "0")
    record(reference, "google-t5/t5-small", "4")


if __name__ == "__main__":
    main()
