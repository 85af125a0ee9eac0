"""Pairs in many languages for the second reader's risks: sound ones, rated ones, and sound ones with one damage."""

import csv
import difflib
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from findings_data import Json, Pair, Span, random_phrase, read_lines, read_mqm, touches, without
from reader_evidence import reader_evidence

Example = tuple[Pair, Json]

# No pair in the other languages of twenty-languages.tsv is ever fitted on.
FITTED_LANGUAGES = ["cs", "de", "en", "es", "fr", "hi", "it", "ja", "pl", "ru", "zh"]
ANTONYMS = {
    a: b
    for pair in (Path(__file__).parent / "antonyms.txt").read_text().split()
    for a, b in (pair.split("/"), pair.split("/")[::-1])
}


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def differences(before: str, after: str) -> tuple[list[Span], list[Span]]:
    """The words of each text that the other lacks."""
    old, new = (list(re.finditer(r"[\w'’]+", text)) for text in (before, after))
    matcher = difflib.SequenceMatcher(None, [word[0] for word in old], [word[0] for word in new], autojunk=False)
    changes = [change for change in matcher.get_opcodes() if change[0] != "equal"]
    return (
        [word.span() for _, i, end, _, _ in changes for word in old[i:end]],
        [word.span() for _, _, _, j, end in changes for word in new[j:end]],
    )


def read_demetr(data: Path, fold: int) -> list[tuple[Pair, Pair]]:
    """Each good translation with one of its damaged forms."""
    pairs = []
    for row in read_table(data / "errors/demetr.tsv"):
        good = Pair(row["source"], row["good"], "sound", languages=(row["language"], "en"))
        pairs += [(good, replace(good, target=row["bad"], kind=row["damage"]))] if good.fold == fold else []
    return pairs


def read_rated(data: Path, name: str, fold: int) -> list[Pair]:
    languages = (name[-5:-3], name[-2:])
    return [replace(pair, languages=languages) for pair in read_mqm(data / f"errors/{name}.tsv") if pair.fold == fold]


def read_references(source: Path, target: Path) -> list[Pair]:
    languages = (source.suffix[1:], target.suffix[1:])
    lines = zip(read_lines(source), read_lines(target), strict=True)
    news = source.name.startswith("news")
    return [Pair(" ".join(a.split()), " ".join(b.split()), "sound", languages=languages, news=news) for a, b in lines]


def read_everyday(data: Path, fold: int) -> list[Pair]:
    rows = read_table(data / "everyday/twenty-languages.tsv")
    pairs = [Pair(row["sentence"], row["english"], "sound", languages=(row["language"], "en")) for row in rows]
    return [pair for pair in pairs if pair.fold == fold]


def turned(pair: Pair) -> Pair:
    return replace(pair, source=pair.target, target=pair.source, languages=pair.languages[::-1])


def counterparts(evidence: Json, spans: list[Span]) -> tuple[list[Span], list[Span]]:
    """The source words that surely go with some words of the translation, and those that may."""
    inside = [touches(word, spans) for word in evidence["target"]]
    source = evidence["source"]
    linked = {word["link"] for word, gone in zip(evidence["target"], inside, strict=True) if gone}
    linked |= {i for i, word in enumerate(source) if inside[word["link"]]}
    sure = {i for i in linked if inside[source[i]["link"]] and source[i]["weight"] > 0.15}
    near = {j for i in linked for j in range(max(0, i - 2), min(len(source), i + 3)) if source[j]["weight"] < 0.5}
    places = [(word["start"], word["end"]) for word in source]
    return [places[i] for i in sorted(sure)], [places[i] for i in sorted((linked | near) - sure)]


def labelled(good: Pair, bad: Pair, evidence: Json) -> Pair:
    """A damaged pair, with the words on both sides that the damage concerns. `evidence` is the good pair's."""
    gone, new = differences(good.target, bad.target)
    sure, unsure = counterparts(evidence, gone)
    if bad.kind.endswith("removed"):
        return replace(bad, omitted=sure, unsure=unsure)
    if bad.kind == "addition":
        return replace(bad, added=new)
    return replace(bad, changed=(sure, new), unsure=unsure)


def substituted(pair: Pair, kind: str, choices: list[tuple[Span, str]], chance: random.Random) -> Iterator[Pair]:
    for (start, end), text in chance.sample(choices, min(1, len(choices))):
        yield replace(pair, target=pair.target[:start] + text + pair.target[end:], kind=kind)


def shared_names(pair: Pair) -> list[re.Match[str]]:
    return [
        name for name in re.finditer(r"\b[A-Z][a-z]{2,}\b", pair.target) if re.search(rf"\b{name[0]}\b", pair.source)
    ]


def names_in(english: str) -> list[re.Match[str]]:
    """Runs of capitalised words within a sentence."""
    return list(re.finditer(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]+)?\b(?<!day)", english))


def negation_changes(text: str) -> list[tuple[Span, str]]:
    removals = [(found.span(), "") for found in re.finditer(r" (?:not|never|nicht)\b|(?<!ca|wo)n't\b", text)]
    auxiliaries = re.finditer(r"\b(?:is|are|was|were|am|can|will|should|must|would|could)\b(?!')", text)
    return removals or [(found.span(), f"{found[0]} not") for found in auxiliaries]


def with_phrase_removed(pair: Pair, chance: random.Random) -> Pair:
    phrase = random_phrase(pair.target, [1, 2, 2, 3, 3, 4, 5, 7], chance)
    return replace(pair, target=without(pair.target, phrase), kind="phrase-removed")


def damages(pair: Pair, others: list[Pair], chance: random.Random) -> Iterator[Pair]:
    """Forms of a sound pair with one damage each. `others` are in the same languages."""
    other = chance.choice(others)
    if len(pair.target.split()) >= 4:
        yield with_phrase_removed(pair, chance)
    if chance.random() < 0.4 and other.target != pair.target:
        yield replace(pair, target=other.target, kind="unrelated")
    words = list(re.finditer(r"\w+", pair.target))
    if pair.languages[1] == "en":
        opposites = [(word.span(), ANTONYMS[word[0]]) for word in words if word[0] in ANTONYMS]
        yield from substituted(pair, "antonym", opposites, chance)
    if pair.languages[1] in ("en", "de") and chance.random() < 0.5:
        yield from substituted(pair, "negation", negation_changes(pair.target), chance)
    names = [name[0] for some in chance.sample(others, 20) for name in shared_names(some) if name[0] not in pair.source]
    if names and chance.random() < 0.7:
        yield from substituted(pair, "name", [(name.span(), names[0]) for name in shared_names(pair)], chance)
    if pair.languages[1] == "en" and (places := names_in(other.target)) and places[0][0] not in pair.target:
        yield from substituted(pair, "name", [(name.span(), places[0][0]) for name in names_in(pair.target)], chance)
    strangers = re.findall(r"\b[a-zäöüé]{5,}\b", other.target)
    if strangers and chance.random() < 0.25:
        plain = [(word.span(), chance.choice(strangers)) for word in words if word[0].islower() and len(word[0]) >= 5]
        yield from substituted(pair, "other-word", plain, chance)


def paragraphs(references: list[Pair], count: int, chance: random.Random) -> Iterator[Pair]:
    """Runs of neighbouring lines, each whole and with one sentence of the translation lost."""
    for first in range(0, len(references) - 4, len(references) // count):
        lines = references[first : first + chance.choice([2, 2, 3, 4])]
        if not all(re.search(r"[.!?。！？][\"”“»]?$", text) for line in lines for text in (line.source, line.target)):
            continue
        whole = replace(lines[0], source=" ".join(p.source for p in lines), target=" ".join(p.target for p in lines))
        yield replace(whole, kind="paragraph")
        lost = chance.choice(lines)
        start = whole.source.index(lost.source)
        rest = " ".join(line.target for line in lines if line is not lost)
        yield replace(whole, target=rest, kind="lost-sentence", omitted=[(start, start + len(lost.source))])


def development(data: Path, build: Path) -> list[Example]:
    """All that is fitted on: fold 0 of the rated and damaged rows, and the development sets."""
    wmt = data / "wmt"
    english = wmt / "newstest2013.en-de.en"
    news = [
        (read_references(wmt / "newstest2013.en-de.de", english), 9),
        (read_references(wmt / "newsdev2017.zh-en.zh", wmt / "newsdev2017.zh-en.en"), 7),
        (read_references(english, wmt / "newstest2013.fr"), 18),
        (read_references(english, wmt / "newstest2013.ru"), 27),
        (read_references(wmt / "newstest2013.es", wmt / "newstest2013.en-de.de"), 27),
    ]
    everyday = read_references(data / "everyday/dev.en-de.de", data / "everyday/dev.en-de.en")
    short = read_everyday(data, 0)
    corpora = [lines[::every] for lines, every in news] + [everyday[::2]]
    corpora += [[pair for pair in short if pair.languages[0] == code][:60] for code in FITTED_LANGUAGES]
    corpora = [[turned(pair) if i % 4 == 0 else pair for i, pair in enumerate(pairs)] for pairs in corpora]

    chance = random.Random(1)
    made = read_demetr(data, 0)
    good = list({pair.source: pair for pair, _ in made}.values())
    made += [
        (pair, bad)
        for pair in good * 2
        for bad in damages(pair, good, chance)
        if bad.kind in ("name", "phrase-removed")
    ]
    for pairs in corpora:
        for pair in pairs:
            chance = random.Random(pair.source)
            alike = [other for other in pairs if other.languages == pair.languages]
            made += [(pair, bad) for bad in damages(pair, alike * 2, chance)]
    sound = list({(good.source, good.target): good for good, _ in made}.values())
    sound += [pair for lines, every in news for pair in lines[2::every]]
    known = reader_evidence(build, sound)
    by_text = {(pair.source, pair.target): evidence for pair, evidence in zip(sound, known, strict=True)}
    bad = [labelled(good, pair, by_text[good.source, good.target]) for good, pair in made if pair.kind != "repetition"]
    joined = [pair for lines, every in news for pair in paragraphs(lines, 700 // every, chance)]
    rated = [pair for name in ("mqm_wmt23.en-de", "mqm_wmt23.zh-en") for pair in read_rated(data, name, 0)]
    rated += [pair for pair in read_rated(data, "mqm_ted.en-de", 0) if pair.kind == "clean"][::6]
    examples = list(zip(sound, known, strict=True))
    for pairs in (bad, joined, rated):
        examples += zip(pairs, reader_evidence(build, pairs), strict=True)
    return examples


def development_with_model(data: Path, build: Path, model: str) -> list[Example]:
    """English-German pairs, sound and with a phrase gone from either side, as a translation model sees them too."""
    chance = random.Random(4)
    sound = read_references(data / "wmt/newstest2013.en-de.en", data / "wmt/newstest2013.en-de.de")[4::9]
    sound += read_references(data / "everyday/dev.en-de.en", data / "everyday/dev.en-de.de")[1::12]
    made = []
    for i, (pair, evidence) in enumerate(zip(sound, reader_evidence(build, sound), strict=True)):
        if len(pair.target.split()) < 5:
            continue
        if i % 3:
            made.append(labelled(pair, with_phrase_removed(pair, chance), evidence))
        else:
            shorter = turned(with_phrase_removed(turned(pair), chance))
            orphans, _ = counterparts(
                {"source": evidence["target"], "target": evidence["source"]},
                differences(pair.source, shorter.source)[0],
            )
            made.append(replace(shorter, kind="addition", added=orphans))
    rated = [pair for i, pair in enumerate(read_rated(data, "mqm_wmt23.en-de", 0)) if pair.omitted or i % 10 == 0]
    pairs = sound + made + rated
    return list(zip(pairs, reader_evidence(build, pairs, [model]), strict=True))
