"""Measures `beamscope check` on what was never fitted on: the rows of fold 1, and the test sets.

Needs: pip install scikit-learn.
"""

import argparse
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from findings_data import ROOT, Json, Pair, Tools, is_lexical, random_phrase, touches
from reader_data import (
    FITTED_LANGUAGES,
    paragraphs,
    read_demetr,
    read_everyday,
    read_rated,
    read_references,
    with_phrase_removed,
)
from sklearn.metrics import roc_auc_score

Checked = list[tuple[Pair, Json]]

# The kinds of finding that are right for each damage.
FITTING = {
    "unrelated": {"unrelated", "slip"},
    "number": {"number", "code"},
    "repetition": {"loop", "repetition"},
    "negation": {"negation", "meaning"},
    "name": {"name", "meaning"},
    "phrase-removed": {"omission", "number", "code"},
    "noun-removed": {"omission", "name"},
    "antonym": {"meaning", "negation"},
    "addition": {"addition"},
    "lost-sentence": {"omission", "number", "code", "negation"},
}


@dataclass
class Bench:
    data: Path
    tools: Tools
    verdicts: dict[str, list[tuple[Json, bool]]] = field(default_factory=lambda: defaultdict(list))

    def check(self, pairs: list[Pair], model: bool = False) -> Checked:
        checked: Checked = []
        for languages in sorted({pair.languages for pair in pairs}):
            own = [pair for pair in pairs if pair.languages == languages]
            flags = [
                "--from",
                languages[0],
                "--to",
                languages[1],
                *(["--model", self.tools.model] if model else ["--no-model"]),
            ]
            checked += zip(own, self.tools.check(own, flags), strict=True)
        return checked

    def judge(self, name: str, checked: Checked) -> None:
        """Notes for each finding how sure it was, and whether it was right."""
        for pair, result in checked:
            for finding in result["findings"]:
                if pair.rated and finding["kind"] in ("omission", "addition"):
                    right = touches(finding, pair.omitted if finding["side"] == "source" else pair.added)
                elif pair.rated or (pair.kind == "unrelated" and finding["kind"] != "unrelated"):
                    continue  # nothing says whether it is right
                else:
                    right = finding["kind"] in FITTING.get(pair.kind, ())
                self.verdicts[name].append((finding, right))


def share(hits: list[bool]) -> str:
    return f"{sum(hits) / len(hits):.1%} of {len(hits)}"


def kinds_in(result: Json) -> set[str]:
    return {finding["kind"] for finding in result["findings"]}


def print_found(name: str, checked: Checked) -> None:
    print(name)
    for kind in sorted({pair.kind for pair, _ in checked}):
        found = [kinds_in(result) for pair, result in checked if pair.kind == kind]
        fitting = (
            f"of a fitting kind {share([bool(kinds & FITTING[kind]) for kinds in found])}"
            if kind in FITTING
            else dict(Counter(name for kinds in found for name in kinds))
        )
        print(f"  {kind}: {share([bool(kinds) for kinds in found])} with a finding; {fitting}")


def unrelated(sound: list[Pair]) -> list[Pair]:
    """Each source with the translation of a distant one."""
    return [replace(pair, target=sound[i - len(sound) // 2].target, kind="unrelated") for i, pair in enumerate(sound)]


def demetr_pairs(data: Path, fold: int) -> list[Pair]:
    rows = read_demetr(data, fold)
    sound = list({good.source: good for good, _ in rows}.values())
    return [bad for _, bad in rows] + sound + unrelated(sound)


def measure_demetr(bench: Bench) -> None:
    checked = bench.check(demetr_pairs(bench.data, 1))
    print_found("DEMETR", checked)
    bench.judge("DEMETR", checked)


def auc(checked: Checked, added: bool) -> float:
    marks, scores = [], []
    for pair, result in checked:
        for word in result["target_words" if added else "words"]:
            if is_lexical(word, pair.target if added else pair.source):
                marks.append(touches(word, pair.added if added else pair.omitted))
                scores.append(word["addition_risk" if added else "omission_risk"])
    return float(roc_auc_score(marks, scores))


def print_rated(name: str, checked: Checked) -> None:
    omissions = [row for row in checked if row[0].omitted]
    clean = [bool(result["findings"]) for pair, result in checked if pair.kind == "clean"]
    print(f"{name}: {len(checked)} rows, {len(omissions)} with omissions")
    print(f"  AUC of omissions {auc(checked, False):.3f}, within their rows {auc(omissions, False):.3f}")
    print(f"  AUC of additions {auc(checked, True):.3f}; clean rows with a finding {share(clean)}")


def rated_sample(pairs: list[Pair]) -> list[Pair]:
    """Every row with an omission, and a third of the others: a translation model is slow on paragraphs."""
    return [pair for i, pair in enumerate(pairs) if pair.omitted or i % 3 == 0]


def measure_rated(bench: Bench) -> None:
    chinese = bench.check(read_rated(bench.data, "mqm_wmt23.zh-en", 1))
    print_rated("MQM zh-en, no translation model", chinese)
    bench.judge("MQM", chinese)
    german = rated_sample(read_rated(bench.data, "mqm_wmt23.en-de", 1))
    print_rated("MQM en-de, no translation model", bench.check(german))
    print_rated(f"MQM en-de, with {bench.tools.model}", bench.check(german, model=True))
    bench.judge("MQM", bench.check(german, model=True))


def news_pairs(data: Path, stem: str, every: int, chance: random.Random) -> list[Pair]:
    lines = read_references(*(data / f"wmt/{stem}.{code}" for code in stem[-5:].split("-")))
    sound = [pair for pair in lines[::every] if len(pair.target.split()) >= 5]
    joined = [pair for pair in paragraphs(lines, 70, chance) if pair.kind == "lost-sentence"]
    return sound + joined + [with_phrase_removed(pair, chance) for pair in sound[::2]]


def measure_news(bench: Bench) -> None:
    chance = random.Random(2)
    for stem, every in (("newstest2014.en-de", 6), ("newstest2014.en-fr", 12), ("newstest2017.zh-en", 8)):
        pairs = news_pairs(bench.data, stem, every, chance)
        checked = bench.check(pairs)
        print_found(stem, checked)
        bench.judge("news", checked)
        lost = [result for pair, result in checked if pair.kind == "lost-sentence"]
        words = [result for pair, result in checked if pair.kind == "phrase-removed" and "omission" in kinds_in(result)]
        named = [any(finding["cause"] == "lost-sentence" for finding in result["findings"]) for result in lost]
        above = roc_auc_score([1] * len(lost) + [0] * len(words), [result["risk"] for result in lost + words])
        print(
            f"  a lost sentence is named as one in {share(named)}, and ranks above lost words in {above:.1%} of pairs"
        )
        if stem.endswith("de"):
            print_found(
                f"{stem} with {bench.tools.model}",
                bench.check([pair for pair in pairs if pair.kind == "sound"], model=True),
            )


def measure_unseen(bench: Bench) -> None:
    """Short sentences, with words taken out of the English; and with words of another sentence put into the source."""
    pairs = [pair for pair in read_everyday(bench.data, 1) if pair.languages[0] != "sw"]  # the reader has no Swahili
    for name, fitted in (("Fitted languages", True), ("Languages left out of the fitting", False)):
        chance = random.Random(3)
        sound = [pair for pair in pairs if (pair.languages[0] in FITTED_LANGUAGES) == fitted][::2]
        removed = [with_phrase_removed(pair, chance) for pair in sound if len(pair.target.split()) >= 5]
        print_found(name, bench.check(sound + removed))
        padded = []
        for before, pair in pairwise(sound):
            if before.languages == pair.languages and len(before.source.split()) >= 4:
                phrase = before.source[slice(*random_phrase(before.source, [2, 3], chance))]
                at = pair.source.rfind(" ") + 1
                source = f"{pair.source[:at]}{phrase} {pair.source[at:]}"
                padded.append(replace(pair, source=source, omitted=[(at, at + len(phrase))]))
        print(f"  AUC of omissions in {len(padded)} padded sources: {auc(bench.check(padded), False):.3f}")


def print_calibration(bench: Bench) -> None:
    everything = [verdict for verdicts in bench.verdicts.values() for verdict in verdicts]
    for name, verdicts in [*bench.verdicts.items(), ("all", everything)]:
        print(f"Confidence, {name}")
        for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.1)):
            if band := [(one["confidence"], right) for one, right in verdicts if low <= one["confidence"] < high]:
                mean = sum(stated for stated, _ in band) / len(band)
                print(f"  stated {mean:.1%}, right {share([right for _, right in band])}")


def main() -> None:
    parts = {"demetr": measure_demetr, "rated": measure_rated, "news": measure_news, "unseen": measure_unseen}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with errors/, everyday/ and wmt/")
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--build", type=Path, default=ROOT / "build/release")
    options = parser.parse_args()

    bench = Bench(options.data, Tools(options.build, options.model))
    for name in options.only:
        parts[name](bench)
    print_calibration(bench)


if __name__ == "__main__":
    main()
