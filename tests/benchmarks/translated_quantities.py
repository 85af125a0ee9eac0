"""Translates generated sentences with quantities, and prints those whose translation has a wrong value.

    translated_quantities.py BEAMSCOPE LANGUAGE [COUNT] [SEED]

LANGUAGE is de or fr. The judge is a pattern made with each sentence, and shares no code with the program. It needs
num2words.
"""

import random
import re
import subprocess
import sys
from collections.abc import Callable

from num2words import num2words  # type: ignore[import-not-found,import-untyped,unused-ignore]

Case = tuple[str, list[str]]  # a source, and the patterns that its translation must match

UNITS = {
    "feet": "fu(ß|ss)|ft|pieds?",
    "miles": "meilen|milles?|miles?|mi\\b",
    "inches": "zoll|pouces?|in\\b",
    "yards": "yards?|verges?|yd",
    "kilometres": "kilom|km",
    "metres": "m(e|è)t(er|re)|m\\b",
}
MONEY = {"$": r"\$|dollar|usd", "£": "£|pfund|livres?|gbp", "€": "€|eur"}
WEEKDAYS = {"Mon": "mo|lun", "Tue": "di|mar", "Wed": "mi|mer", "Thu": "do|jeu", "Fri": "fr|ven", "Sat": "sa|sam"}
MONTHS = {"Jan": "jan", "Mar": "mär|mars", "Jun": "jun|juin", "Aug": "aug|août", "Oct": "okt|oct", "Dec": "dez|déc"}


class Maker:
    def __init__(self, language: str, seed: int) -> None:
        self.language = language
        self.random = random.Random(seed)

    def whole(self, value: int) -> str:
        digits = f"{value:,}".replace(",", r"[.\s]?" if self.language == "de" else r"\s?")
        words = re.sub("[- ]", "[- ]?", num2words(value, lang=self.language))
        words = words.replace("einhundert", "(ein)?hundert").replace("hundert", "hundert ?(und ?)?")
        return rf"(?<![\d.,]){digits}(?![.,]?\d)|(?<![\w-]){words}(?![\w-])"

    def frame(self, *frames: str) -> str:
        return self.random.choice(frames)

    def in_words(self) -> Case:
        value = self.random.randrange(13, 400)
        frame = self.frame("We counted {} birds.", "The school has {} pupils.", "She has written {} letters to him.")
        return frame.format(num2words(value)), [self.whole(value)]

    def in_digits(self) -> Case:
        value = self.random.randrange(1001, 3_000_000)
        frame = self.frame(
            "The town has {} inhabitants.", "They printed {} copies of the book.", "About {} votes were lost."
        )
        return frame.format(f"{value:,}"), [self.whole(value)]

    def length(self) -> Case:
        value = self.random.randrange(14, 900)
        unit, pattern = self.random.choice(list(UNITS.items()))
        frame = self.frame("The wall is {} long.", "We drove for another {}.", "The distance to the shore is {}.")
        return frame.format(f"{value} {unit}"), [rf"({self.whole(value)})\s?(autres |weitere )?({pattern})"]

    def money(self) -> Case:
        value, cents = self.random.randrange(20, 9000), self.random.randrange(11, 99)
        sign, pattern = self.random.choice(list(MONEY.items()))
        frame = self.frame("The repair cost {}.", "Please pay {} by next week.", "He owes me {}.")
        digits = f"{value:,}".replace(",", r"[.\s]?")
        return frame.format(f"{sign}{value:,}.{cents}"), [rf"(?<![\d.,]){digits},{cents}(?!\d)", pattern]

    def scaled(self) -> Case:
        units, tenths = self.random.randrange(2, 90), self.random.randrange(1, 10)
        scale, pattern = self.random.choice([("million", "mio|million"), ("billion", "mrd|md|milliard")])
        frame = self.frame("Sales reached {}.", "The fund has grown to {}.", "They lost {} last year.")
        amount = rf"(?<![\d.,]){units},{tenths}\s?({pattern})"
        return frame.format(f"{units}.{tenths} {scale}"), [amount, r"^(?!.*(dollar|euro|[$€£]))"]

    def time(self) -> Case:
        hour, minute, later = (
            self.random.randrange(1, 13),
            self.random.choice([0, 15, 30, 45]),
            self.random.random() < 0.5,
        )
        frame = self.frame("The ferry leaves at {} every day.", "Call me at {} please.", "We arrived at {} and waited.")
        written = f"{hour}{f':{minute}' if minute else ''} {'p.m.' if later else 'a.m.'}"
        day_hour = hour % 12 + 12 * later
        minutes = rf"\s?(:|\.|h|heures|uhr)\s?{minute}" if minute else r"(\s?(:|\.|h)\s?00|\s?(uhr|h\b|heures?))"
        named = {(0, 0): "|mitternacht|minuit", (12, 0): "|mittag|midi"}.get((day_hour, minute), "")
        spoken = rf"|(?<!\d){hour}{minutes}.*(abend|nachmittag|soir|après-midi)" if later else ""
        return frame.format(written), [rf"(?<![\d.:])0?{day_hour}{minutes}{named}{spoken}"]

    def date(self) -> Case:
        weekday, month, day = (
            self.random.choice(list(WEEKDAYS)),
            self.random.choice(list(MONTHS)),
            self.random.randrange(2, 29),
        )
        frame = self.frame("The meeting is on {}.", "Your parcel will arrive on {}.", "We are closed on {}.")
        return frame.format(f"{weekday}, {month} {day}"), [
            rf"\b({WEEKDAYS[weekday]})\w*\b.*(?<!\d){day}\.?\s({MONTHS[month]})"
        ]

    def cases(self, count: int) -> list[Case]:
        kinds: list[Callable[[], Case]] = [
            self.in_words,
            self.in_digits,
            self.length,
            self.money,
            self.scaled,
            self.time,
            self.date,
        ]
        return [kinds[i % len(kinds)]() for i in range(count)]


def main() -> None:
    program, language = sys.argv[1:3]
    count, seed = (int(value) for value in [*sys.argv[3:], *["500", "1"][len(sys.argv) - 3 :]])
    cases = Maker(language, seed).cases(count)
    command = [
        program,
        "translate",
        "--model",
        "google-t5/t5-small",
        "--to",
        language,
        "--keep-lines",
        "--threads",
        "1",
    ]
    text = "".join(source + "\n" for source, _ in cases)
    outputs = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout.splitlines()
    wrong = 0
    for (source, patterns), output in zip(cases, outputs, strict=True):
        if not all(re.search(pattern, output, re.IGNORECASE) for pattern in patterns):
            wrong += 1
            print(source, "→", output)
    print(f"{wrong} of {count} are wrong.")


if __name__ == "__main__":
    main()
