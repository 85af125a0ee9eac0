"""Translates sentences without and with one glossary of all their terms, and prints term use, BLEU and time.

    measure_terms.py PROGRAM TERMS.jsonl [FLAGS FOR translate...]

Each line of TERMS.jsonl has "source", "reference", and "terms" as pairs of source and target. Needs sacrebleu.
"""

import csv
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import sacrebleu


def translate_lines(command: list[str], lines: list[str]) -> tuple[list[str], float]:
    """The translations, and the seconds of processor time that they took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(
        [*command, "--keep-lines", "--no-saved"], input="\n".join(lines), stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output.split("\n")[: len(lines)], after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    program, path, *flags = sys.argv[1:]
    rows = [json.loads(line) for line in Path(path).read_text().splitlines()]
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as glossary:
        csv.writer(glossary).writerows(sorted({tuple(term) for row in rows for term in row["terms"]}))
        glossary.flush()
        for name, extra in (("without", []), ("with", ["--glossary", glossary.name])):
            outputs, seconds = translate_lines([program, "translate", *flags, *extra], [row["source"] for row in rows])
            pairs = list(zip(rows, outputs, strict=True))
            used = [target.lower() in output.lower() for row, output in pairs for _, target in row["terms"]]
            bleu = sacrebleu.corpus_bleu(outputs, [[row["reference"] for row in rows]]).score
            print(f"{name}: {sum(used)} of {len(used)} terms ({sum(used) / len(used):.1%}), BLEU {bleu:.2f}, {seconds:.0f} s")
            for row, output in pairs if extra else []:
                for source, target in row["terms"]:
                    if target.lower() not in output.lower():
                        print(f"  missed {source} -> {target}: {output}")


if __name__ == "__main__":
    main()
