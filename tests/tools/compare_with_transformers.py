"""Compares `beamscope translate --raw --json --precision fp32` with Transformers and with the reference search.

Prints one JSON object of figures, and ends with status 1 if they disagree.
"""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

import torch
from oracle import SCORINGS, Oracle, Search

TOLERANCE = 1e-3
BATCH = 8

Beam = list[dict[str, Any]]


def beamscope_beams(options: argparse.Namespace, sentences: list[str], search: Search) -> list[Beam]:
    flags = {"model": options.model, "to": options.to, "attention": options.attention, **search.by_flag()}
    command = [options.program, "translate", "--raw", "--json", "--precision=fp32", "--threads=1"]
    command += [f"--{flag}={value}" for flag, value in flags.items()]
    output = subprocess.run(command, input="\n".join(sentences).encode(), stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line)["hypotheses"] for line in output.splitlines()]


def compare_greedy(options: argparse.Namespace, oracle: Oracle, sentences: list[str]) -> dict[str, Any]:
    """Transformers is given Beamscope's greedy output. If each token is its own first choice, it decodes the same."""
    winners = [beam[0] for beam in beamscope_beams(options, sentences, Search("base", beam=1))]
    cases = sorted(zip(sentences, winners, strict=True), key=lambda case: len(case[1]["ids"]))
    same_ids = same_pieces = 0
    errors = []
    for start in range(0, len(cases), BATCH):
        batch = cases[start : start + BATCH]
        forced = oracle.force([text for text, _ in batch], [winner["ids"] for _, winner in batch])
        for (text, winner), theirs in zip(batch, forced, strict=True):
            same_pieces += len(winner["coverage"]) == len(oracle.source_ids(text))
            same_ids += theirs.likeliest == winner["ids"]
            errors.append(abs(sum(theirs.log_probs) - winner["log_prob"]))
    return {
        "sentences": len(cases),
        "same_number_of_source_pieces": same_pieces,
        "same_token_ids": same_ids,
        "largest_log_prob_error": max(errors),
        "agree": same_ids == same_pieces == len(cases) and max(errors) <= TOLERANCE,
    }


def compare_beams(options: argparse.Namespace, oracle: Oracle, sentences: list[str]) -> dict[str, Any]:
    different = []
    errors = []
    for scoring in SCORINGS:
        for text, ours in zip(sentences, beamscope_beams(options, sentences, Search(scoring)), strict=True):
            theirs = oracle.final_beam(text, Search(scoring))
            if [(h["ids"], h["text"]) for h in ours] != [(list(h["ids"]), h["text"]) for h in theirs]:
                different.append([scoring, text])
                continue
            for a, b in zip(ours, theirs, strict=True):
                errors += [abs(a[field] - b[field]) for field in ("score", "log_prob", "coverage_score")]
                errors += [abs(x - y) for x, y in zip(a["coverage"], b["coverage"], strict=True)]
    largest = max(errors, default=0)
    return {
        "beams": len(sentences) * len(SCORINGS),
        "different": different,
        "largest_error": largest,
        "agree": not different and largest <= TOLERANCE,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="the reference search's Python file")
    parser.add_argument("text", type=Path, help="sentences, one a line")
    parser.add_argument("--program", default="build/release/beamscope")
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--to", default="de")
    parser.add_argument("--attention", default="4")
    parser.add_argument("--sentences", type=int, default=200, help="how many to decode greedily")
    parser.add_argument("--beams", type=int, default=4, help="how many of 8 to 14 words to search with each scoring")
    options = parser.parse_args()

    torch.set_num_threads(1)
    oracle = Oracle(options.reference, options.model, options.attention, options.to)
    lines = [line.strip() for line in options.text.read_text().split("\n") if line.strip()]
    short = [line for line in lines if 8 <= len(line.split()) <= 14]  # the reference keeps no cache, and is slow
    figures = {
        "greedy": compare_greedy(options, oracle, lines[: options.sentences]),
        "beams": compare_beams(options, oracle, short[: options.beams]),
    }
    print(json.dumps(figures, indent=2, ensure_ascii=False))
    raise SystemExit(0 if all(part["agree"] for part in figures.values()) else 1)


if __name__ == "__main__":
    main()
