"""Translates standard input with CTranslate2 or Transformers, and prints the seconds that it took.

speed.py runs this as a process of its own, so that the peak memory is the peer's alone.
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

PROMPT = "translate English to German: "
Translate = Callable[[list[str]], list[str]]


def with_ctranslate2(options: argparse.Namespace) -> Translate:
    # Its converters would import Torch, whose memory is no part of translating.
    sys.modules.update(torch=None, transformers=None)  # type: ignore[call-overload]
    import ctranslate2
    import sentencepiece

    pieces = sentencepiece.SentencePieceProcessor(f"{options.model}/spiece.model")
    translator = ctranslate2.Translator(options.model, compute_type="int8", intra_threads=options.threads)

    def translate(lines: list[str]) -> list[str]:
        sources = [[*pieces.encode(PROMPT + line, out_type=str), "</s>"] for line in lines]
        results = translator.translate_batch(sources, beam_size=options.beam, max_batch_size=options.batch)
        return [pieces.decode(result.hypotheses[0]) for result in results]

    return translate


def with_transformers(options: argparse.Namespace) -> Translate:
    import torch
    import transformers

    torch.set_num_threads(options.threads)
    tokenizer = transformers.AutoTokenizer.from_pretrained(options.model)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(options.model)

    def translate(lines: list[str]) -> list[str]:
        translations: dict[str, str] = {}
        ordered = sorted(set(lines), key=len)
        for start in range(0, len(ordered), options.batch):
            batch = ordered[start : start + options.batch]
            inputs = tokenizer([PROMPT + line for line in batch], return_tensors="pt", padding=True)
            ids = model.generate(**inputs, num_beams=options.beam, early_stopping=True, max_new_tokens=256)
            translations.update(zip(batch, tokenizer.batch_decode(ids, skip_special_tokens=True), strict=True))
        return [translations[line] for line in lines]

    return translate


def main() -> None:
    peers = {"ctranslate2": with_ctranslate2, "transformers": with_transformers}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=peers)
    parser.add_argument("model")
    for name in ("--beam", "--batch", "--threads"):
        parser.add_argument(name, type=int, required=True)
    parser.add_argument("--output", type=Path, help="a file for the translations")
    options = parser.parse_args()

    translate = peers[options.peer](options)
    lines = sys.stdin.read().splitlines()
    translate(["Hello."])
    start = time.perf_counter()
    groups = [[line] for line in lines] if options.batch == 1 else [lines]  # both sort a whole file by length
    translations = [text for group in groups for text in translate(group)]
    print(time.perf_counter() - start)
    if options.output:
        options.output.write_text("\n".join(translations) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
