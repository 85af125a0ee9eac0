"""Fits the weights in resources/findings, which turn a word's evidence into its risk of omission or addition.

It learns from damaged development pairs, and from the MQM rows whose source is in fold 0. Fold 1 is left for
measure_findings.py. Needs: pip install scikit-learn, and the build's evidence_benchmark.
"""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from findings_data import ROOT, Json, Pair, Tools, damaged, is_lexical, read_mqm, read_parallel, touches
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

Floats: TypeAlias = NDArray[np.float64]
Example = tuple[Pair, Json]


@dataclass(frozen=True)
class Task:
    name: str
    side: str
    depths: tuple[str, ...]
    false_alarms: float  # the share of clean sentences that may get this finding

    def spans(self, pair: Pair) -> list[tuple[int, int]]:
        return pair.omitted if self.side == "source" else pair.added


TASKS = [Task("omission", "source", ("thorough", "quick"), 0.017), Task("addition", "target", ("thorough",), 0.002)]


def table(task: Task, examples: list[Example]) -> tuple[Floats, Floats, Floats]:
    """Features, labels and weights, with a row for each word at each depth of review."""
    rows, labels, weights = [], [], []
    for pair, evidence in examples:
        words = [word for word in evidence[task.side] if task.side == "target" or not touches(word, pair.unsure)]
        marks = [touches(word, task.spans(pair)) for word in words]
        # A dropped sentence is one case, not thirty.
        emphasis = min(2.0, 8 / max(1, sum(marks)))
        for depth, share in zip(task.depths, (1.0, 0.3), strict=False):
            rows += [word[depth] for word in words]
            labels += marks
            weights += [share * (emphasis if mark else 1) for mark in marks]
    return np.array(rows), np.array(labels, dtype=float), np.array(weights)


def fit(task: Task, examples: list[Example]) -> tuple[Floats, Floats]:
    """The hidden units and the output, each with its bias first."""
    features, labels, weights = table(task, examples)
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-6
    network = MLPClassifier((32,), alpha=0.05, batch_size=512, learning_rate_init=2e-3, max_iter=40, random_state=1)
    network.fit(((features - mean) / spread).astype(np.float32), labels, sample_weight=weights)
    inner = network.coefs_[0] / spread[:, None]
    hidden = np.column_stack([network.intercepts_[0] - mean @ inner, inner.T])
    return hidden, np.concatenate([network.intercepts_[1], network.coefs_[1][:, 0]])


def logits(hidden: Floats, output: Floats, rows: list[list[float]]) -> Floats:
    units = np.maximum(0, np.reshape(rows, (-1, hidden.shape[1] - 1)) @ hidden[:, 1:].T + hidden[:, 0])
    return np.asarray(units @ output[1:] + output[0])


def threshold(task: Task, hidden: Floats, output: Floats, clean: list[Example]) -> float:
    """The logit that the allowed share of clean sentences exceeds."""
    peaks = []
    for pair, evidence in clean:
        rows = [word["thorough"] for word in evidence[task.side] if is_lexical(word, getattr(pair, task.side))]
        peaks.append(logits(hidden, output, rows).max(initial=-100))
    return float(np.quantile(peaks, 1 - task.false_alarms))


def gather(options: argparse.Namespace) -> tuple[list[Example], list[Example], list[Example]]:
    """Damaged pairs, rated rows with omissions and additions, and clean rated sentences."""
    made: list[Example] = []
    for model, source, target, every in options.parallel:
        tools = Tools(options.build, model)
        intact = read_parallel(Path(source), Path(target), int(every))
        for pairs in (intact, damaged(tools, intact)):
            made += zip(pairs, tools.evidence(pairs), strict=True)
    tools = Tools(options.build, options.parallel[0][0])
    rated = read_mqm(options.rated)
    clean = [pair for pair in read_mqm(options.clean) if pair.kind == "clean"]
    return (
        made,
        list(zip(rated, tools.evidence(rated), strict=True)),
        list(zip(clean, tools.evidence(clean), strict=True)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--parallel", nargs=4, action="append", required=True, metavar=("MODEL", "SOURCE", "REFERENCE", "EVERY")
    )
    parser.add_argument("--rated", type=Path, required=True, help="MQM rows in the first model's languages")
    parser.add_argument("--clean", type=Path, required=True, help="MQM rows whose clean ones set the threshold")
    parser.add_argument("--build", type=Path, default=ROOT / "build/release")
    made, rated, clean = gather(parser.parse_args())

    rated, clean = ([example for example in rows if example[0].fold == 0] for rows in (rated, clean))
    for task in TASKS:
        hidden, output = fit(task, made + rated + clean[::4])
        output[0] -= threshold(task, hidden, output, clean)
        weights = {"hidden": hidden.round(4).tolist(), "output": output.round(4).tolist()}
        (ROOT / f"resources/findings/{task.name}.json").write_text(json.dumps(weights, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
