"""Records what Marian really prints as an n-best list, for tests/fixtures/n_best.

    pip install pymarian && python tests/tools/record_marian.py tests/fixtures/n_best

It trains a toy model for a few seconds, so the translations are poor. Only their format matters.
"""

import itertools
import sys
import tempfile
from pathlib import Path

import pymarian

SUBJECTS = {"the dog": "der Hund", "the cat": "die Katze", "my neigh@@ bour": "mein Nach@@ bar"}
VERBS = {"sleeps": "schläft", "waits": "wartet", "sings": "singt"}
PLACES = {"": "", "in the garden": "im Garten", "at the station": "am Bahn@@ hof"}
TIMES = {"": "", "today": "heute", "every morning": "jeden Morgen"}
SOURCE = "my neigh@@ bour waits at the station every morning .\nthe cat sleeps today .\n"


def write_corpus(folder: Path) -> None:
    """Half of the translations leave out the place, so that the model has omissions to offer."""
    sources, targets = [], []
    for subject, verb, place, time in itertools.product(SUBJECTS, VERBS, PLACES, TIMES):
        for kept in (PLACES[place], ""):
            sources.append(" ".join(f"{subject} {verb} {place} {time} .".split()))
            targets.append(" ".join(f"{SUBJECTS[subject]} {VERBS[verb]} {TIMES[time]} {kept} .".split()))
    (folder / "train.en").write_text("\n".join(sources) + "\n", encoding="utf-8")
    (folder / "train.de").write_text("\n".join(targets) + "\n", encoding="utf-8")


def main() -> None:
    fixtures = Path(sys.argv[1])
    (fixtures / "marian.source").write_text(SOURCE, encoding="utf-8")
    with tempfile.TemporaryDirectory() as name:
        write_corpus(Path(name))
        shared = f"--vocabs {name}/en.yml {name}/de.yml --cpu-threads 1 --workspace 128 --quiet"
        pymarian.Trainer(
            f"--type s2s --model {name}/model.npz --train-sets {name}/train.en {name}/train.de {shared} --seed 1 "
            "--dim-emb 16 --dim-rnn 24 --mini-batch 16 --learn-rate 0.01 --after 400u --shuffle-in-ram"
        ).train()
        for file, flags in {
            "marian-soft.nbest": "--alignment soft --word-scores --normalize 1",
            "marian-hard.nbest": "--alignment hard",
            "marian-plain.nbest": "",
        }.items():
            translator = pymarian.Translator(f"--models {name}/model.npz {shared} --beam-size 4 --n-best {flags}")
            (fixtures / file).write_text(translator.translate(SOURCE.rstrip()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
