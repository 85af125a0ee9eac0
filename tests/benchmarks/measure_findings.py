"""Measures `beamscope check` on what fit_findings.py never saw: MQM rows of fold 1, and damaged test references.

Needs: pip install scikit-learn, and the build's evidence_benchmark.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from findings_data import (
    ROOT,
    Json,
    Pair,
    Tools,
    is_lexical,
    read_mqm,
    read_parallel,
    touches,
    with_deletion,
    with_doubling,
)
from sklearn.metrics import roc_auc_score

Checked = list[tuple[Pair, Json]]


def auc(checked: Checked, key: str) -> float:
    marks, scores = [], []
    for pair, result in checked:
        added = key == "addition_risk"
        for word in result["target_words" if added else "words"]:
            if is_lexical(word, pair.target if added else pair.source):
                marks.append(touches(word, pair.added if added else pair.omitted))
                scores.append(-word[key] if key == "coverage" else word[key])
    return float(roc_auc_score(marks, scores))


def print_rated(name: str, checked: Checked) -> None:
    omissions = [row for row in checked if row[0].omitted]
    additions = [row for row in checked if row[0].added]
    clean = [result for pair, result in checked if pair.kind == "clean"]
    print(f"{name}: {len(checked)} rows, {len(omissions)} with omissions, {len(additions)} with additions")
    for key, marked in (("omission_risk", omissions), ("coverage", omissions), ("addition_risk", additions)):
        print(f"  AUC of {key}: {auc(checked, key):.3f} over all rows, {auc(marked, key):.3f} in the marked ones")
    kinds = Counter(kind for result in clean for kind in {finding["kind"] for finding in result["findings"]})
    alarms = sum(bool(result["findings"]) for result in clean)
    print(f"  clean rows with a finding: {alarms} of {len(clean)}, {alarms / len(clean):.1%}, {dict(kinds)}")


def is_found(pair: Pair, result: Json) -> bool:
    side, spans = ("target", pair.added) if pair.added else ("source", pair.omitted)
    return any(finding["side"] == side and touches(finding, spans) for finding in result["findings"])


def print_damaged(tools: Tools, intact: list[Pair]) -> None:
    chance = random.Random(2)
    sizes = [2, 3, 4, 5]
    deleted = [
        with_deletion(pair, known, sizes, chance) for pair, known in zip(intact, tools.evidence(intact), strict=True)
    ]
    # A phrase that translates no source word of its own has no right place in the source.
    placed = [pair for pair in deleted if pair.omitted]
    print(f"Deleted phrases: {len(deleted)}, of which {len(placed)} translate some source word")
    for pairs in (placed, [with_doubling(pair, sizes, chance) for pair in intact]):
        found = [is_found(pair, result) for pair, result in zip(pairs, tools.check(pairs), strict=True)]
        for kind in sorted({pair.kind for pair in pairs}):
            hits = [hit for hit, pair in zip(found, pairs, strict=True) if pair.kind == kind]
            print(f"  {kind}: {sum(hits)} of {len(hits)}")
        print(f"  found at the right place: {sum(found) / len(found):.1%}")
    alarms = sum(bool(result["findings"]) for result in tools.check(intact))
    print(f"Intact references with a finding: {alarms / len(intact):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parallel", nargs=3, required=True, metavar=("SOURCE", "REFERENCE", "EVERY"))
    parser.add_argument("--rated", type=Path, nargs="+", required=True, help="files of MQM rows")
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--build", type=Path, default=ROOT / "build/release")
    options = parser.parse_args()

    tools = Tools(options.build, options.model)
    together: Checked = []
    for path in options.rated:
        pairs = [pair for pair in read_mqm(path) if pair.fold == 1]
        checked = list(zip(pairs, tools.check(pairs), strict=True))
        print_rated(path.name, checked)
        together += checked
    print_rated("Together", together)
    source, reference, every = options.parallel
    print_damaged(tools, read_parallel(Path(source), Path(reference), int(every)))


if __name__ == "__main__":
    main()
