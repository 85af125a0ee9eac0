"""Fits the weights resources/findings/{reader,joint}-*.json, which turn the second reader's evidence into risks.

It sees only the development sets and the rows of fold 0. Needs: pip install scikit-learn, and the build's
reader_benchmark.
"""

import argparse
import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from findings_data import ROOT, Json, Pair, Span, touches
from numpy.typing import NDArray
from reader_data import Example, development, development_with_model
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

Floats: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.bool_]

# Places in a word's features, as core/analysis/reader_evidence.cpp orders them.
LEXICAL, CAPITAL, OPENING_CAPITAL, NEGATION, OWN_NEGATIONS, OTHER_NEGATIONS = 0, 2, 3, 4, -16, -5
FOLDS = 3


@dataclass
class Side:
    """One side of a pair. The evidence is the same from either side, so each is an example for every risk."""

    pair: Pair
    in_source: bool
    features: Floats
    whole: Floats
    unmatched: Mask
    changed: Mask
    unsure: Mask
    model_risk: Floats

    @property
    def kind(self) -> str:
        return "rated" if self.pair.rated else self.pair.kind

    @property
    def fold(self) -> int:
        return zlib.adler32(self.pair.source.encode()) % FOLDS


def sides_of(examples: list[Example]) -> list[Side]:
    def side(pair: Pair, evidence: Json, name: str, marks: list[list[Span]]) -> Side:
        words = evidence[name]
        unmatched, changed, unsure = (np.array([touches(word, spans) for word in words]) for spans in marks)
        features = evidence[f"{name}_features"]
        whole = features[:1, -len(evidence["whole"]) :]
        risks = np.array([word["model_risk"] for word in words])
        return Side(pair, name == "source", features, whole, unmatched, changed, unsure, risks)

    return [
        side(pair, evidence, name, marks)
        for pair, evidence in examples
        for name, marks in (
            ("source", [pair.omitted, pair.changed[0], pair.unsure]),
            ("target", [pair.added, pair.changed[1], []]),
        )
    ]


@dataclass
class Rows:
    features: Floats
    marked: Mask
    lexical: Mask
    known: Mask  # whether the mark, or its absence, is to be trusted

    def reportable(self, odds: Floats) -> Floats:
        """Punctuation has a risk too, but is never a finding."""
        return np.where(self.lexical, odds, -100)


def lexical_rows(side: Side, marked: Mask, known: Mask, chosen: Mask | bool = True) -> Rows:
    keep = (side.features[:, LEXICAL] > 0) & chosen
    return Rows(side.features[keep], marked[keep], keep[keep], known[keep] & (side.kind != "unrelated"))


def unmatched_rows(side: Side) -> Rows:
    return Rows(side.features, side.unmatched, side.features[:, LEXICAL] > 0, ~side.unsure & (side.kind != "unrelated"))


def name_rows(side: Side) -> Rows:
    capital = side.features[:, CAPITAL] + side.features[:, OPENING_CAPITAL] > 0
    return lexical_rows(side, side.changed & (side.kind == "name"), ~side.unsure, capital)


def meaning_rows(side: Side) -> Rows:
    marked = side.changed & (side.kind in ("antonym", "other-word"))
    return lexical_rows(side, marked, ~side.unsure & (marked | ~side.changed) & (side.kind != "negation"))


def negation_rows(side: Side) -> Rows:
    lone = (side.features[:, NEGATION] > 0) & (side.features[:, OWN_NEGATIONS] > side.features[:, OTHER_NEGATIONS])
    every = np.ones_like(lone)
    return lexical_rows(
        side, every & (side.kind == "negation"), every & (side.kind in ("negation", "sound", "rated")), lone
    )


def whole_rows(side: Side) -> Rows:
    known = side.kind in ("unrelated", "sound", "paragraph", "rated", "lost-sentence", "phrase-removed")
    return Rows(side.whole, np.array([side.kind == "unrelated"]), np.array([True]), np.array([known]))


@dataclass(frozen=True)
class Risk:
    name: str
    rows: Callable[[Side], Rows]
    units: int
    penalty: float
    kept: float  # the share of unmarked words that it learns from
    false_alarms: float  # the share of human translations that may get this finding
    sides: tuple[bool, ...] = (False,)  # whether it is reported in the source


RISKS = [
    Risk("omission", unmatched_rows, 16, 0.3, 0.4, 0.037, (True,)),
    Risk("addition", unmatched_rows, 12, 0.3, 0.25, 0.005),
    Risk("name", name_rows, 12, 0.3, 0.5, 0.008),
    Risk("meaning", meaning_rows, 12, 0.1, 0.15, 0.008),
    Risk("negation", negation_rows, 4, 3, 1, 0.004, (True, False)),
    Risk("unrelated", whole_rows, 6, 0.05, 1, 0.0018),
]


@dataclass
class Network:
    hidden: Floats  # each unit's bias, then its weights
    output: Floats

    def __call__(self, features: Floats) -> Floats:
        if len(self.hidden) > 0:
            features = np.maximum(0, features @ self.hidden[:, 1:].T + self.hidden[:, 0])
        return np.asarray(features @ self.output[1:] + self.output[0])


def train(risk: Risk, sides: list[Side], tables: list[Rows]) -> Network:
    chance = np.random.default_rng(1)
    features, labels, weights = [], [], []
    for side, rows in zip(sides, tables, strict=True):
        keep = rows.known & (rows.marked | (chance.random(len(rows.known)) < risk.kept))
        # A lost sentence is one case, not thirty; and what raters marked on this very side is the real thing.
        emphasis = min(1.0, 5 / max(1, rows.marked.sum())) * (
            2 if side.kind == "rated" and side.in_source in risk.sides else 1
        )
        features.append(rows.features[keep])
        labels.append(rows.marked[keep])
        weights.append(np.where(rows.marked[keep], emphasis, 1))
    table = np.concatenate(features)
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-3
    epochs = int(np.clip(1.5e6 // len(table), 10, 150))
    network = MLPClassifier(
        (risk.units,),
        alpha=risk.penalty,
        batch_size=min(512, len(table)),
        learning_rate_init=3e-3,
        max_iter=epochs,
        random_state=1,
    )
    network.fit((table - mean) / spread, np.concatenate(labels), sample_weight=np.concatenate(weights))
    inner = network.coefs_[0] / spread[:, None]
    hidden = np.column_stack([network.intercepts_[0] - mean @ inner, inner.T])
    return Network(hidden, np.concatenate([network.intercepts_[1], network.coefs_[1][:, 0]]))


def cross_fit(risk: Risk, sides: list[Side], tables: list[Rows]) -> tuple[Network, list[Floats]]:
    """The mean of a network for each fold, and every side's log odds by the network that never saw it."""
    networks = []
    for fold in range(FOLDS):
        others = [i for i, side in enumerate(sides) if side.fold != fold]
        networks.append(train(risk, [sides[i] for i in others], [tables[i] for i in others]))
    bias = sum(network.output[:1] for network in networks)
    output = np.concatenate([np.asarray(bias), *(network.output[1:] for network in networks)]) / FOLDS
    together = Network(np.concatenate([network.hidden for network in networks]), output)
    return together, [
        rows.reportable(networks[side.fold](rows.features)) for side, rows in zip(sides, tables, strict=True)
    ]


def calibration(tables: list[Rows], odds: list[Floats], threshold: float) -> list[float]:
    """Platt's scaling of the peaks over the threshold, by whether the peak is at or beside a marked word."""
    peaks, right = [], []
    for rows, values in zip(tables, odds, strict=True):
        if values.max(initial=-100) > threshold and rows.known.any():
            at = int(values.argmax())
            peaks.append([values[at] - threshold])
            right.append(bool((rows.marked | ~rows.known)[max(0, at - 1) : at + 2].any()))
    fitted = LogisticRegression().fit(peaks, right)
    return [float(fitted.intercept_[0]), float(fitted.coef_[0, 0])]


def threshold_of(risk: Risk, sides: list[Side], odds: list[Floats]) -> float:
    """The log odds that the allowed share of human translations of news exceeds, from either side."""
    peaks = [
        values.max(initial=-100)
        for side, values in zip(sides, odds, strict=True)
        if side.kind == "sound" and side.pair.news
    ]
    return float(np.quantile(peaks, 1 - risk.false_alarms))


def save(name: str, network: Network, threshold: float, confidence: list[float]) -> None:
    network.output[0] -= threshold
    weights = {"hidden": network.hidden, "output": network.output, "confidence": confidence}
    rounded = {key: np.round(np.array(values, dtype=float), 4).tolist() for key, values in weights.items()}
    (ROOT / f"resources/findings/{name}.json").write_text(json.dumps(rounded, separators=(",", ":")) + "\n")


def fit_joint(risk: Risk, reader: Network, examples: list[Example]) -> None:
    """A weighted sum of the reader's log odds and a translation model's."""
    sides = [side for side in sides_of(examples) if side.in_source in risk.sides]
    tables = [risk.rows(side) for side in sides]
    for side, rows in zip(sides, tables, strict=True):
        models = np.log((side.model_risk + 1e-6) / (1 - side.model_risk + 1e-6))
        rows.features = np.column_stack([np.clip(reader(rows.features), -13.8, 13.8), models])
    fitted = LogisticRegression().fit(
        np.concatenate([rows.features[rows.known] for rows in tables]),
        np.concatenate([rows.marked[rows.known] for rows in tables]),
    )
    network = Network(np.zeros(0, dtype=np.float32), np.concatenate([fitted.intercept_, fitted.coef_[0]]))
    odds = [rows.reportable(network(rows.features)) for rows in tables]
    threshold = threshold_of(risk, sides, odds)
    save(f"joint-{risk.name}", network, threshold, calibration(tables, odds, threshold))

    # The model's own weights stay as fit_findings.py left them, and learn only how sure they may be.
    path = ROOT / f"resources/findings/{risk.name}.json"
    alone = [rows.reportable(rows.features[:, 1]) for rows in tables]
    weights = json.loads(path.read_text()) | {"confidence": np.round(calibration(tables, alone, 0), 4).tolist()}
    path.write_text(json.dumps(weights, separators=(",", ":")) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with errors/, everyday/ and wmt/")
    parser.add_argument("--model", default="google-t5/t5-small", help="an English-German model")
    parser.add_argument("--build", type=Path, default=ROOT / "build/release")
    options = parser.parse_args()

    sides = sides_of(development(options.data, options.build))
    with_model = development_with_model(options.data, options.build, options.model)
    for risk in RISKS:
        tables = [risk.rows(side) for side in sides]
        network, odds = cross_fit(risk, sides, tables)
        threshold = threshold_of(risk, sides, odds)
        save(f"reader-{risk.name}", network, threshold, calibration(tables, odds, threshold))
        if risk.rows is unmatched_rows:
            fit_joint(risk, network, with_model)


if __name__ == "__main__":
    main()
