"""Times Beamscope, CTranslate2 (int8) and Transformers in turn on one T5 model, and prints a table of ratios.

Needs: pip install ctranslate2 transformers torch sentencepiece
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Case:
    name: str
    beam: int
    count: int
    words: range = range(1, 1000)
    batch: int = 1
    raw: bool = True
    transformers: bool = False


CASES = {
    "4": Case("News, beam 4", 4, 30, transformers=True),
    "10": Case("News, beam 10", 10, 30, transformers=True),
    "100": Case("News, beam 100", 100, 10),
    "500": Case("News, beam 500", 500, 4),
    "short": Case("Up to 8 words, beam 4", 4, 60, range(1, 9)),
    "long": Case("100 words, beam 4", 4, 6, range(100, 101)),
    "file": Case("A file, beam 4", 4, 200, batch=32),
    "checked": Case("A file with findings and repair, beam 4", 4, 200, batch=32, raw=False),
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    output: str = ""


def run(command: list[str], lines: list[str]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )
    assert process.stdin and process.stdout
    with process.stdin:
        process.stdin.write("\n".join(lines) + "\n")
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"This failed: {' '.join(command)}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024, output)


def sample(lines: list[str], case: Case) -> list[str]:
    if case.words.start == 100:  # hardly any sentence is that long, so neighbours are joined
        lines = [" ".join(" ".join(lines[i : i + 20]).split()[:100]) for i in range(0, len(lines) - 20, 20)]
    fitting = [line for line in lines if len(line.split()) in case.words]
    return fitting[:: max(1, len(fitting) // case.count)][: case.count]


def converted(model: str) -> str:
    folder = ROOT / "build" / "ctranslate2" / model.replace("/", "--")
    if not (folder / "model.bin").exists():
        converter = [str(Path(sys.executable).with_name("ct2-transformers-converter")), "--model", model]
        flags = ["--quantization", "int8", "--copy_files", "spiece.model", "--force", "--output_dir", str(folder)]
        subprocess.run(converter + flags, check=True)
    return str(folder)


def row(options: argparse.Namespace, case: Case, lines: list[str]) -> str:
    ours = [options.program, "translate", "--model", options.model, "--raw" if case.raw else "--keep-lines"]
    ours += ["--beam", str(case.beam), "--threads", str(options.threads), "--batch", "1" if case.batch == 1 else "0"]

    def peer(name: str, model: str, threads: int) -> Cost:
        flags = ["--beam", str(case.beam), "--threads", str(threads), "--batch", str(case.batch)]
        cost = run([sys.executable, str(Path(__file__).with_name("peers.py")), name, model, *flags], lines)
        return Cost(float(cost.output), cost.megabytes)

    def own() -> Cost:
        start, whole = run(ours, ["Hello."]), run(ours, lines)
        return Cost(whole.seconds - start.seconds, whole.megabytes)

    # Where threads are slow to meet, as on some virtual machines, CTranslate2 is quicker on one.
    model = converted(options.model)
    rounds = [
        (own(), peer("ctranslate2", model, options.threads), peer("ctranslate2", model, 1))
        for _ in range(options.rounds)
    ]
    mine, several, single = (statistics.median(cost.seconds for cost in costs) for costs in zip(*rounds, strict=True))
    cells = [case.name, str(len(lines)), *(f"{1000 * time / len(lines):.0f}" for time in (mine, several, single))]
    cells.append(f"**{min(several, single) / mine:.1f}×**")
    slow = case.transformers and options.transformers
    cells.append(f"{peer('transformers', options.model, options.threads).seconds / mine:.0f}×" if slow else "")
    cells.append(" / ".join(f"{cost.megabytes:.0f}" for cost in rounds[0][:2]))
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="English sentences, one a line")
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--program", default=str(ROOT / "build/release/beamscope"))
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3, help="the median of this many is printed")
    parser.add_argument("--transformers", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()

    lines = options.source.read_text(encoding="utf-8").splitlines()
    print("| Case | Lines | Beamscope | CTranslate2 | on one thread | Ratio | To Transformers | Peak MB, ours / its |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name in options.cases:
        print(row(options, CASES[name], sample(lines, CASES[name])), flush=True)


if __name__ == "__main__":
    main()
