"""Compares Beamscope's greedy output on a model in Mozilla's format with that of fxtranslate, an engine of Mozilla's.

Both round their inputs to 8 bits, each in its own way, so they may part where two tokens are nearly equally likely. For
each sentence on which they do, this prints how far apart the two tokens are in log P without any such rounding.
"""

import argparse
import json
import math
import subprocess
import time
from pathlib import Path

import sentencepiece
import torch
from fxtranslate import Translator
from marian_network import END, MarianNetwork, padded
from mozilla_format import read_mozilla

UNKNOWN = 1


def vocabulary_of(folder: Path, side: str) -> Path:
    return [*folder.glob(f"{side}vocab*.spm"), *folder.glob("vocab*.spm")][0]


@torch.no_grad()
def gap_at_parting(network: MarianNetwork, source: list[int], ours: list[int], theirs: str, pieces: list[str]) -> float:
    """The engine gives only text, so in the word where the texts part, any piece that fits may have been its choice."""
    logits = network.logits(network.hidden(padded([source]), padded([ours])))[0]
    rest = " " + theirs
    gap = math.inf
    for token, row in zip(ours, logits, strict=False):
        fitting = [i for i, piece in enumerate(pieces) if piece and rest.startswith(piece)] if rest else [END]
        gaps = [abs(float(row[token] - row[other])) for other in fitting if other != token]
        gap = min([*gaps, math.inf if rest.startswith(" ") else gap])
        if token not in fitting and token != UNKNOWN:
            break
        rest = rest[len(pieces[token]) :]
    return gap


def print_speeds(engine: Translator, program: str, folder: Path, sentences: list[str]) -> None:
    """Sentence by sentence on one thread, without the start."""

    def ours(lines: list[str]) -> float:
        start = time.perf_counter()
        command = [program, "translate", "--raw", "--beam=1", "--batch=1", "--threads=1", f"--model={folder}"]
        subprocess.run(command, input="\n".join(lines), text=True, capture_output=True, check=True)
        return time.perf_counter() - start

    start = time.perf_counter()
    for sentence in sentences:
        engine.translate(sentence)
    theirs = time.perf_counter() - start
    empty = min(ours([]) for _ in range(3))
    print(f"{ours(sentences) - empty:.2f} s against {theirs:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("text", type=Path, help="sentences, one a line")
    parser.add_argument("--program", default="build/release/beamscope")
    parser.add_argument("--precision", default="int8")
    parser.add_argument("--speed", action="store_true", help="time the two instead")
    options = parser.parse_args()
    torch.set_num_threads(1)

    weights = next(options.folder.glob("model*.bin"))
    vocabularies = [vocabulary_of(options.folder, side) for side in ("src", "trg")]
    engine = Translator(weights.read_bytes(), *(path.read_bytes() for path in vocabularies))
    if options.speed:
        print_speeds(engine, options.program, options.folder, options.text.read_text().splitlines())
        return
    source, target = (sentencepiece.SentencePieceProcessor(str(path)) for path in vocabularies)
    pieces = ["" if i in (END, UNKNOWN) else target.id_to_piece(i).replace("▁", " ") for i in range(len(target))]
    network = read_mozilla(weights).eval()

    command = [options.program, "translate", "--raw", "--json", "--scoring=base", "--beam=1", "--threads=1"]
    command += [f"--model={options.folder}", f"--precision={options.precision}", str(options.text)]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    sentences = options.text.read_text().splitlines()
    gaps = []
    cut_off = 0
    for sentence, line in zip(sentences, output.splitlines(), strict=True):
        ours, theirs = json.loads(line)["hypotheses"][0], engine.translate(sentence)
        if ours["text"] == theirs:
            continue
        # Each has its own limit on the length of a translation that loops; the engine's is twice the source's.
        if ours["text"].startswith(theirs) and len(target.encode(theirs)) >= 2 * len(source.encode(sentence)):
            cut_off += 1
        else:
            gaps.append(round(gap_at_parting(network, source.encode(sentence), ours["ids"], theirs, pieces), 3))
    same = len(sentences) - len(gaps) - cut_off
    print(json.dumps({"sentences": len(sentences), "same": same, "same_until_cut_off": cut_off, "gaps": sorted(gaps)}))


if __name__ == "__main__":
    main()
