"""Records what Transformers and the reference search give, for tests/model/parity_test.cpp to replay."""

import argparse
import shutil
import tempfile
from pathlib import Path

import torch
from oracle import SCORINGS, Oracle, ReferenceSearch, Search
from tiny_families import use_general_tokenizer
from tiny_task import FOLDER, PAIRS_TO_RECORD, write_expected

NINE = [Search(scoring) for scoring in SCORINGS]
EDGES = [
    Search(beam=1),
    Search(beam=12, alpha=0.6, beta=0.4),
    Search(beta=0),
    Search(alpha=1, max_length=12),
    Search("ln+cp+cs", ln_weight=1.5, ln_offset=0, cp_weight=1, max_length=6),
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


def loadable(folder: Path, copy: Path) -> str:
    """The same values, saved again. Transformers refuses PyTorch's old layout, and with fp16 rounds its own sines."""
    shutil.copytree(folder, copy, dirs_exist_ok=True)
    if folder.name == "madlad":
        use_general_tokenizer(copy)
    for weights in copy.glob("*.bin"):
        state = torch.load(weights, weights_only=False)  # make_tiny_models.py wrote it
        torch.save({name: tensor.float() for name, tensor in state.items()}, weights)
    return str(copy)


def record(reference: Path, name: str, attention: str = "", **asking: str) -> None:
    """Searches are recorded only with `attention`, for the families that the reference search runs."""
    tiny = (FOLDER / name).is_dir()
    searches = []
    with tempfile.TemporaryDirectory() as copy:
        oracle = Oracle(loadable(FOLDER / name, Path(copy)) if tiny else name, **asking)
        if attention:
            searcher = ReferenceSearch(reference, oracle, attention)
            for text, search in TINY_SEARCHES if tiny else REAL_SEARCHES:
                beam = searcher.final_beam(text, search)
                searches.append({"source": text, "attention": attention, "options": search.by_flag(), "beam": beam})
        pairs = [
            {
                "source": source,
                "target": target,
                "source_ids": oracle.source_ids(source),
                "target_ids": oracle.target_ids(target),
                "log_probs": oracle.force([source], [oracle.target_ids(target)])[0].log_probs,
            }
            for source, target in (PAIRS_TO_RECORD if tiny else REAL_PAIRS)
        ]
    write_expected(Path(name).name, pairs, searches)


MODELS = {
    "t5": {"attention": "1"},
    "flan": {"attention": "0:0,2"},
    "marian": {"attention": "1:0"},
    "marian-separate": {"attention": "0"},
    "madlad": {"prompt": "<2de> "},
    "mt5": {"prompt": "translate English to German: "},
    "m2m100": {},
    "nllb": {"source": "eng_Latn", "target": "deu_Latn"},
    "mbart": {"source": "en_XX", "target": "de_DE"},
    "google-t5/t5-small": {"attention": "4"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="the reference search's Python file")
    parser.add_argument("models", nargs="*", default=list(MODELS))
    options = parser.parse_args()
    torch.set_num_threads(1)
    for name in options.models:
        record(options.reference, name, **MODELS[name])


if __name__ == "__main__":
    main()
