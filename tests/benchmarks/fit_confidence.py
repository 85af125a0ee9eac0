"""Scales the confidence of the second reader's findings again, by how often those that `beamscope check` reports are
right on the development rows. Run it after fit_reader.py and a build, and build again. Needs scikit-learn.
"""

import argparse
import json
import math
import random
from pathlib import Path

from findings_data import ROOT, Tools
from measure_findings import Bench, demetr_pairs, news_pairs
from reader_data import read_rated
from sklearn.linear_model import LogisticRegression

# The causes whose confidence comes from each file of weights. Additions are too seldom reported to be fitted.
CAUSES = {
    "omission": {"unmatched"},
    "name": {"unknown-name"},
    "meaning": {"other-meaning"},
    "negation": {"lost-negation", "gained-negation"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with errors/ and wmt/")
    parser.add_argument("--build", type=Path, default=ROOT / "build/release")
    options = parser.parse_args()
    bench = Bench(options.data, Tools(options.build, ""))
    chance = random.Random(2)
    pairs = demetr_pairs(options.data, 0) + read_rated(options.data, "mqm_wmt23.zh-en", 0)
    pairs += news_pairs(options.data, "newstest2013.en-de", 6, chance)
    pairs += news_pairs(options.data, "newsdev2017.zh-en", 8, chance)
    bench.judge("development", bench.check(pairs))

    for name, causes in CAUSES.items():
        own = [(one["confidence"], right) for one, right in bench.verdicts["development"] if one["cause"] in causes]
        odds = [[math.log(stated / (1 - stated))] for stated, _ in own]
        fitted = LogisticRegression().fit(odds, [right for _, right in own])
        bias, slope = float(fitted.intercept_[0]), float(fitted.coef_[0, 0])
        path = ROOT / f"resources/findings/reader-{name}.json"
        weights = json.loads(path.read_text())
        weights["confidence"] = [
            round(bias + slope * weights["confidence"][0], 4),
            round(slope * weights["confidence"][1], 4),
        ]
        path.write_text(json.dumps(weights, separators=(",", ":")) + "\n")
        print(f"{name}: {len(own)} findings, log odds times {slope:.2f}, plus {bias:.2f}")


if __name__ == "__main__":
    main()
