"""Translates lines with <g id="N"> tags and without them, and prints how well the tags were placed and what they cost.

    measure_tags.py PROGRAM SOURCE REFERENCE EVERY [FLAGS FOR translate...]

It takes every EVERY-th line. A tag is judged only if the output has the words that the reference has within it, as
whole words. Needs sacrebleu.
"""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import sacrebleu
from measure_terms import translate_lines

TAG = re.compile(r"</?[a-z]+[^<>]*>")
PAIR = re.compile(r'<g id="(\d+)">([^<>]*)</g>')


def plain(line: str) -> str:
    return TAG.sub("", line)


def main() -> None:
    program, source_path, reference_path, every, *flags = sys.argv[1:]
    sources, references = (Path(path).read_text().splitlines()[:: int(every)] for path in (source_path, reference_path))
    command = [program, "translate", *flags]
    with ThreadPoolExecutor() as pool:
        (tagged, _), (untagged, _) = pool.map(translate_lines, [command] * 2, [sources, list(map(plain, sources))])

    judged = exact = lost = 0
    for source, reference, output in zip(sources, references, tagged, strict=True):
        lost += sorted(TAG.findall(source)) != sorted(TAG.findall(output))
        placed = dict(PAIR.findall(output))
        for number, words in PAIR.findall(reference):
            if re.search(rf"(?<!\w){re.escape(words)}(?!\w)", plain(output)):
                judged += 1
                exact += placed.get(number) == words
                if placed.get(number) != words:
                    print(f"  {words!r} wanted, {placed.get(number)!r} tagged")
    targets = [[plain(line) for line in references]]
    print(f"{len(sources)} lines, {lost} with a tag lost or added; {exact} of {judged} tags exact")
    for name, outputs in (("with", [plain(line) for line in tagged]), ("without", untagged)):
        print(f"BLEU {name} tags: {sacrebleu.corpus_bleu(outputs, targets).score:.2f}")


if __name__ == "__main__":
    main()
