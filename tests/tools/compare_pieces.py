"""Counts the texts that Beamscope splits as the tokenizers library does, with a language model's tokenizer.json."""

import argparse
import json
import subprocess
from pathlib import Path

from tokenizers import Tokenizer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of pieces_benchmark")
    parser.add_argument("tokenizer")
    parser.add_argument("files", nargs="+", type=Path, help="each cell of each line is a text")
    options = parser.parse_args()
    texts = [
        cell for file in options.files for line in file.read_text().split("\n") for cell in line.split("\t") if cell
    ]

    settings = json.loads(Path(options.tokenizer).read_text())
    if steps := (settings["normalizer"] or {}).get("normalizers"):  # a source stands within a prompt, not at its start
        steps[:] = [step for step in steps if step["type"] != "Prepend"]
    tokenizer = Tokenizer.from_str(json.dumps(settings))
    tokenizer.encode_special_tokens = True
    given = "".join(json.dumps([text]) + "\n" for text in texts)
    ours = subprocess.run([options.program, options.tokenizer], input=given, capture_output=True, text=True, check=True)
    wrong = [
        text
        for text, ids in zip(texts, ours.stdout.splitlines(), strict=True)
        if list(map(int, ids.split())) != tokenizer.encode(text, add_special_tokens=False).ids
    ]
    print(f"{len(texts) - len(wrong)} of {len(texts)} equal", *map(repr, wrong[:5]), sep="\n")


if __name__ == "__main__":
    main()
