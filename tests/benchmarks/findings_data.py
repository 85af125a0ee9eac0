"""Sentence pairs with known omissions and additions: marked by MQM raters, or made by damaging good pairs."""

import csv
import hashlib
import json
import random
import re
import subprocess
import tempfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Span = tuple[int, int]
Json = dict[str, Any]


@dataclass
class Pair:
    source: str
    target: str
    kind: str
    omitted: list[Span] = field(default_factory=list)  # in the source
    added: list[Span] = field(default_factory=list)  # in the target
    unsure: list[Span] = field(default_factory=list)  # source words that may or may not have lost their translation
    changed: tuple[list[Span], list[Span]] = ([], [])  # in the source and in the target
    languages: tuple[str, str] = ("en", "de")
    rated: bool = False  # its kind and marks are those of MQM raters
    news: bool = False  # a human translation of news, which is the freest kind of sound translation

    @property
    def fold(self) -> int:
        """0 or 1, the same for all translations of a source."""
        return zlib.crc32(self.source.encode()) % 2


@dataclass
class Tools:
    build: Path
    model: str

    def lines(self, command: list[str], texts: list[list[str]]) -> list[str]:
        """Runs a program of the build on files, which stand in `command` as {0} and {1}. Results are cached."""
        key = hashlib.sha256(json.dumps([command, texts]).encode()).hexdigest()[:16]
        cached = self.build / "findings" / key
        if not cached.exists():
            with tempfile.TemporaryDirectory() as folder:
                files = [Path(folder, str(index)) for index in range(len(texts))]
                for file, text in zip(files, texts, strict=True):
                    file.write_text("\n".join(text) + "\n", encoding="utf-8")
                arguments = [str(self.build / command[0]), *(word.format(*files) for word in command[1:])]
                output = subprocess.run(arguments, check=True, stdout=subprocess.PIPE).stdout
            cached.parent.mkdir(exist_ok=True)
            cached.write_bytes(output)
        return read_lines(cached)

    def objects(self, command: list[str], pairs: list[Pair]) -> list[Json]:
        distinct = list(dict.fromkeys((pair.source, pair.target) for pair in pairs))
        output = self.lines(command, [list(side) for side in zip(*distinct, strict=True)])
        results = dict(zip(distinct, map(json.loads, output), strict=True))
        return [results[pair.source, pair.target] for pair in pairs]

    def evidence(self, pairs: list[Pair]) -> list[Json]:
        return self.objects(["tests/evidence_benchmark", self.model, "{0}", "{1}"], pairs)

    def check(self, pairs: list[Pair], flags: list[str]) -> list[Json]:
        files = ["--source", "{0}", "--target", "{1}"]
        return self.objects(["beamscope", "check", "--json", "--threads", "1", *flags, *files], pairs)

    def translate(self, sources: list[str]) -> list[str]:
        return self.lines(["beamscope", "translate", "--raw", "--beam", "1", "--model", self.model, "{0}"], [sources])


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def read_parallel(source: Path, target: Path, every: int) -> list[Pair]:
    pairs = [Pair(a.strip(), b.strip(), "intact") for a, b in zip(read_lines(source), read_lines(target), strict=True)]
    return [pair for pair in pairs[::every] if len(pair.target.split()) >= 5]


def read_mqm(path: Path) -> list[Pair]:
    def spans(text: str) -> list[Span]:
        return [(int(start), int(end)) for start, end in re.findall(r"(\d+)-(\d+)", text)]

    with path.open(encoding="utf-8") as file:
        return [
            Pair(row["source"], row["mt"], row["label"], spans(row["omit_spans"]), spans(row["add_spans"]), rated=True)
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]


def touches(word: Json, spans: list[Span]) -> bool:
    return any(word["start"] < end and start < word["end"] for start, end in spans)


def is_lexical(word: Json, text: str) -> bool:
    return any(letter.isalnum() for letter in text[word["start"] : word["end"]])


def random_phrase(text: str, sizes: list[int], chance: random.Random) -> Span:
    """Some words in a row, never all, without the punctuation at their ends."""
    words = [match.span() for match in re.finditer(r"[\u4e00-\u9fff]{1,2}|\w(?:\S*\w)?", text)] or [(0, 0)]
    size = max(1, min(chance.choice(sizes), len(words) - 2))
    first = chance.randrange(len(words) - size + 1)
    return words[first][0], words[first + size - 1][1]


def without(text: str, span: Span) -> str:
    return re.sub(r" +(?=[ ,.?!])", "", text[: span[0]] + text[span[1] :]).strip(" ,")


def with_deletion(pair: Pair, evidence: Json, sizes: list[int], chance: random.Random) -> Pair:
    """Deletes a phrase of the translation. The intact pair's alignment says which source words it translated."""
    phrase = random_phrase(pair.target, sizes, chance)
    lost: dict[int, float] = {}
    kept: dict[int, float] = {}
    for word in evidence["target"]:
        if is_lexical(word, pair.target):
            side = lost if touches(word, [phrase]) else kept
            side[word["link"]] = side.get(word["link"], 0) + word["weight"]
    sure = [i for i, weight in lost.items() if weight > max(0.1, 2 * kept.get(i, 0))]
    near = {j for i in lost for j in range(i - 2, i + 3) if j in lost or j not in kept}
    places = [(word["start"], word["end"]) for word in evidence["source"]]
    unsure = [place for i, place in enumerate(places) if i in near and i not in sure]
    size = len(pair.target[phrase[0] : phrase[1]].split())
    return Pair(pair.source, without(pair.target, phrase), f"deleted {size}", [places[i] for i in sure], [], unsure)


def with_addition(pair: Pair, evidence: Json, chance: random.Random) -> Pair:
    """Deletes a phrase of the source, so that its translation has nothing behind it."""
    phrase = random_phrase(pair.source, [1, 2, 3, 4, 6], chance)
    orphans = [word for word in evidence["target"] if touches(evidence["source"][word["link"]], [phrase])]
    return Pair(without(pair.source, phrase), pair.target, "added", added=[(w["start"], w["end"]) for w in orphans])


def with_extra_sentence(pair: Pair, other: Pair, chance: random.Random) -> Pair:
    if chance.random() < 0.5:
        return Pair(f"{other.source} {pair.source}", pair.target, "sentence", [(0, len(other.source))])
    source = f"{pair.source} {other.source}"
    return Pair(source, pair.target, "sentence", [(len(pair.source), len(source))])


def own_translations(tools: Tools, pairs: list[Pair], chance: random.Random) -> list[Pair]:
    """The model's translations of whole sources, and fluent omissions: its translations of shortened ones."""
    phrases = [[random_phrase(pair.source, [1, 1, 2, 3, 5], chance)] if i % 3 else [] for i, pair in enumerate(pairs)]
    shortened = [without(pair.source, cut[0]) if cut else pair.source for pair, cut in zip(pairs, phrases, strict=True)]
    return [
        Pair(pair.source, target, "fluent" if cut else "own", cut)
        for pair, cut, target in zip(pairs, phrases, tools.translate(shortened), strict=True)
    ]


def damaged(tools: Tools, intact: list[Pair]) -> list[Pair]:
    chance = random.Random(1)
    made = own_translations(tools, intact, chance)
    for index, (pair, evidence) in enumerate(zip(intact, tools.evidence(intact), strict=True)):
        made += [with_deletion(pair, evidence, sizes, chance) for sizes in ([1, 2, 2, 3], [2, 3, 4, 5, 8])]
        made += [with_addition(pair, evidence, chance)] if index % 2 else []
        made += [] if index % 6 else [with_extra_sentence(pair, intact[index - 1], chance)]
    return made
