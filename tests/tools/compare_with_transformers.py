"""Compares `beamscope translate --raw --json` with Transformers and with the reference search.

Prints one JSON object of figures, and ends with status 1 if they disagree.
"""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

import torch
from oracle import SCORINGS, Forced, Oracle, ReferenceSearch, Search

TOLERANCE = 1e-3
BATCH = 8

Beam = list[dict[str, Any]]


def beamscope_beams(
    options: argparse.Namespace, sentences: list[str], search: Search, precision: str = "fp32"
) -> list[Beam]:
    flags = {"model": options.model, "from": options.source, "to": options.to, "attention": options.attention}
    flags |= search.by_flag()
    command = [options.program, "translate", "--raw", "--json", f"--precision={precision}", "--threads=1"]
    command += [f"--{flag}={value}" for flag, value in flags.items()]
    output = subprocess.run(command, input="\n".join(sentences).encode(), stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line)["hypotheses"] for line in output.splitlines()]


def forced_greedy(
    options: argparse.Namespace, oracle: Oracle, sentences: list[str], precision: str
) -> list[tuple[str, dict[str, Any], Forced]]:
    """Transformers is given Beamscope's greedy output. If each token is its own first choice, it decodes the same."""
    beams = beamscope_beams(options, sentences, Search("base", beam=1, max_length=options.max_length), precision)
    cases = sorted(zip(sentences, (beam[0] for beam in beams), strict=True), key=lambda case: len(case[1]["ids"]))
    forced = []
    for start in range(0, len(cases), BATCH):
        batch = cases[start : start + BATCH]
        forced += oracle.force([text for text, _ in batch], [winner["ids"] for _, winner in batch])
    return [(text, winner, theirs) for (text, winner), theirs in zip(cases, forced, strict=True)]


def compare_greedy(options: argparse.Namespace, oracle: Oracle, sentences: list[str]) -> dict[str, Any]:
    cases = forced_greedy(options, oracle, sentences, "fp32")
    same_pieces = sum(len(ours["coverage"]) == len(oracle.source_ids(text)) for text, ours, _ in cases)
    same_ids = sum(theirs.likeliest == ours["ids"] for _, ours, theirs in cases)
    error = max(abs(sum(theirs.log_probs) - ours["log_prob"]) for _, ours, theirs in cases)
    return {
        "sentences": len(cases),
        "same_number_of_source_pieces": same_pieces,
        "same_token_ids": same_ids,
        "largest_log_prob_error": error,
        "agree": same_ids == same_pieces == len(cases) and error <= TOLERANCE,
    }


def compare_int8(options: argparse.Namespace, oracle: Oracle, sentences: list[str]) -> dict[str, Any]:
    cases = forced_greedy(options, oracle, sentences, "int8")
    same = [a == b for _, ours, theirs in cases for a, b in zip(ours["ids"], theirs.likeliest, strict=True)]
    error = sum(abs(sum(theirs.log_probs) - ours["log_prob"]) for _, ours, theirs in cases)
    return {
        "tokens": len(same),
        "share_that_is_their_first_choice": sum(same) / len(same),
        "log_prob_error_per_token": error / len(same),
    }


def compare_beams(options: argparse.Namespace, oracle: Oracle, sentences: list[str]) -> dict[str, Any]:
    reference = ReferenceSearch(options.reference, oracle, options.attention)
    different = []
    errors = []
    for scoring in SCORINGS:
        for text, ours in zip(sentences, beamscope_beams(options, sentences, Search(scoring)), strict=True):
            theirs = reference.final_beam(text, Search(scoring))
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
    parser.add_argument("--their-model", help="what Transformers loads, if that is not --model")
    parser.add_argument("--from", dest="source", default="en", help="as the model's own tag or prefix has it")
    parser.add_argument("--to", default="de")
    parser.add_argument("--prompt", help="what Transformers is given before each text, if config.json does not say")
    parser.add_argument("--max-length", type=int, default=0, help="of a greedy translation")
    parser.add_argument("--int8", action="store_true", help="also report how near int8 comes")
    parser.add_argument("--attention", default="4")
    parser.add_argument("--sentences", type=int, default=200, help="how many to decode greedily")
    parser.add_argument("--beams", type=int, default=4, help="how many of 8 to 14 words to search with each scoring")
    options = parser.parse_args()

    torch.set_num_threads(1)
    oracle = Oracle(options.their_model or options.model, options.source, options.to, options.prompt)
    lines = [line.strip() for line in options.text.read_text().split("\n") if line.strip()]
    short = [line for line in lines if 8 <= len(line.split()) <= 14]  # the reference keeps no cache, and is slow
    figures = {"greedy": compare_greedy(options, oracle, lines[: options.sentences])}
    if options.beams > 0:
        figures["beams"] = compare_beams(options, oracle, short[: options.beams])
    agree = all(part["agree"] for part in figures.values())
    if options.int8:
        figures["int8"] = compare_int8(options, oracle, lines[: options.sentences])
    print(json.dumps(figures, indent=2, ensure_ascii=False))
    raise SystemExit(0 if agree else 1)


if __name__ == "__main__":
    main()
