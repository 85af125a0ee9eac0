"""Records what Transformers makes of a few texts with the second reader, for tests/model/reader_test.cpp."""

import json
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TEXTS = [
    "The staff weren't friendly.",
    "Der Stadtrat billigte am Montag nach langer Debatte den neuen Haushalt über 1.250 €.",
    "你知道去北京站的路怎么走吗？",
    "ﬁve 🙂 Ｗörter, \U00010348 и ещё",
]
LAYERS = [6, 9, 12]
EVERY = 16  # of a vector's numbers


def sampled(vector: torch.Tensor) -> list[float]:
    return [round(value, 6) for value in vector[::EVERY].tolist()]


def main() -> None:
    tokenizer, model = AutoTokenizer.from_pretrained(NAME), AutoModel.from_pretrained(NAME)
    cases = []
    for text in TEXTS:
        inputs = tokenizer(text, return_tensors="pt")
        with torch.no_grad():
            states = model(**inputs, output_hidden_states=True).hidden_states
        cases.append(
            {
                "text": text,
                "ids": inputs["input_ids"][0, 1:-1].tolist(),
                "last_piece": [sampled(states[layer][0, -2]) for layer in LAYERS],
                "sentence": sampled(states[-1][0].mean(dim=0)),
            }
        )
    path = Path(__file__).parents[1] / "fixtures" / "models" / "reader.expected.json"
    path.write_text(json.dumps({"every": EVERY, "cases": cases}, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
