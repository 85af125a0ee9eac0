"""Runs the build's reader_benchmark on pairs, and keeps what it says."""

import hashlib
import json
import subprocess
from pathlib import Path

import numpy as np
from findings_data import Json, Pair

WORD_FIELDS = ("start", "end", "link", "weight", "model_risk")


def reader_evidence(build: Path, pairs: list[Pair], model: list[str] | None = None) -> list[Json]:
    """For each pair: the words of `source` and `target`, their `source_features` and `target_features`, and `whole`."""
    table = "".join("\t".join([*pair.languages, pair.source, pair.target]) + "\n" for pair in pairs)
    stem = build / "findings" / hashlib.sha256(json.dumps([table, model]).encode()).hexdigest()[:16]
    given, words, numbers = (stem.with_suffix(suffix) for suffix in (".tsv", ".jsonl", ".f32"))
    if not words.exists():
        stem.parent.mkdir(exist_ok=True)
        given.write_text(table, encoding="utf-8")
        command = [str(build / "tests/reader_benchmark"), str(given), str(numbers), *(model or [])]
        words.write_bytes(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

    rest = np.fromfile(numbers, dtype=np.float32)
    results = []
    for line in map(json.loads, words.read_text().splitlines()):
        for side in ("source", "target"):
            size = len(line[side]) * line["width"]
            line[f"{side}_features"], rest = rest[:size].reshape(-1, line["width"]), rest[size:]
            line[side] = [dict(zip(WORD_FIELDS, word, strict=True)) for word in line[side]]
        line["whole"], rest = rest[: line["whole"]], rest[line["whole"] :]
        results.append(line)
    return results
