"""Translates sentences without and with one glossary of all their terms, and prints term use, BLEU and time.

    measure_terms.py PROGRAM TERMS.jsonl EVERY [FLAGS FOR translate...]

Each line of TERMS.jsonl has "source", "reference", and "terms" as pairs of source and target. It translates every
EVERY-th sentence, with the terms of all. Needs sacrebleu.
"""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import sacrebleu


def translate_lines(command: list[str], lines: list[str]) -> tuple[list[str], float]:
    """The translations, and the seconds of processor time that they took."""
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as text:
        text.write("\n".join(lines))
        text.flush()
        process = subprocess.Popen([*command, "--keep-lines", "--no-saved", text.name], stdout=subprocess.PIPE)
        assert process.stdout is not None
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit("The translation failed.")
    return output.split("\n")[: len(lines)], usage.ru_utime + usage.ru_stime


def follows(source: str, reference: str, terms: list[tuple[str, ...]]) -> bool:
    """Whether the reference has a target of every term in the source."""
    found = {word for word, _ in terms if re.search(rf"\b{re.escape(word)}", source, re.IGNORECASE)}
    return found == {word for word, target in terms if word in found and target.lower() in reference.lower()}


def main() -> None:
    program, path, every, *flags = sys.argv[1:]
    rows = [json.loads(line) for line in Path(path).read_text().splitlines()]
    terms = sorted({tuple(term) for row in rows for term in row["terms"]})
    rows = rows[:: int(every)]
    sources = [row["source"] for row in rows]
    command = [program, "translate", *flags]
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as glossary, ThreadPoolExecutor() as pool:
        csv.writer(glossary).writerows(terms)
        glossary.flush()
        results = list(pool.map(translate_lines, [command, [*command, "--glossary", glossary.name]], [sources] * 2))
    for name, (outputs, seconds) in zip(("without", "with"), results, strict=True):
        wanted = [(target, output) for row, output in zip(rows, outputs, strict=True) for _, target in row["terms"]]
        missed = [(target, output) for target, output in wanted if target.lower() not in output.lower()]
        bleu = sacrebleu.corpus_bleu(outputs, [[row["reference"] for row in rows]]).score
        print(f"{name}: {len(wanted) - len(missed)} of {len(wanted)} terms, BLEU {bleu:.2f}, {seconds:.1f} s")
    # The glossary holds every sentence's terms, so it also applies where a reference chose another word.
    for agrees in (True, False):
        lines = [i for i, row in enumerate(rows) if follows(row["source"], row["reference"], terms) == agrees]
        references = [[rows[i]["reference"] for i in lines]]
        scores = [sacrebleu.corpus_bleu([outputs[i] for i in lines], references).score for outputs, _ in results]
        kind = "follows the glossary" if agrees else "departs from it"
        print(f"{len(lines)} lines whose reference {kind}: BLEU {scores[0]:.2f} without, {scores[1]:.2f} with")
    for target, output in missed:
        print(f"  missed {target}: {output}")


if __name__ == "__main__":
    main()
