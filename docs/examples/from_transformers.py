"""Writes the beam of a Transformers translation model as JSON for Beamscope.

    python from_transformers.py google-t5/t5-small "The house is red." \
        --prompt "translate English to German:" > house.json
    beamscope house.json
"""

import argparse
import json
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model")
parser.add_argument("sentences", nargs="+")
parser.add_argument("--prompt", default="", help="what the model reads before each sentence")
parser.add_argument("--beam", type=int, default=8)
parser.add_argument("--layer", type=int, default=-2, help="whose attention on the source counts as coverage")
args = parser.parse_args()
tokenizer = AutoTokenizer.from_pretrained(args.model)
model = AutoModelForSeq2SeqLM.from_pretrained(args.model, attn_implementation="eager")


@torch.no_grad()
def n_best(sentence: str) -> dict[str, Any]:
    source = tokenizer(f"{args.prompt} {sentence}".strip(), return_tensors="pt").input_ids
    prompt = len(tokenizer.tokenize(args.prompt))
    hypotheses = []
    for ids in model.generate(source, num_beams=args.beam, num_return_sequences=args.beam, max_new_tokens=200):
        tokens = ids[1:].tolist()  # the first only starts the decoder
        finished = tokenizer.eos_token_id in tokens
        target = torch.tensor([tokens[: tokens.index(tokenizer.eos_token_id) + 1] if finished else tokens])
        # One more pass gives each hypothesis its own scores and attention, however the beam was reordered.
        output = model(source, labels=target, output_attentions=True)
        hypotheses.append(
            {
                "tokens": tokenizer.convert_ids_to_tokens(target[0].tolist()),
                "finished": finished,
                "log_probs": output.logits.log_softmax(-1).gather(-1, target[..., None]).flatten().tolist(),
                "attention": output.cross_attentions[args.layer][0].mean(0)[:, prompt:].tolist(),
            }
        )
    pieces = tokenizer.tokenize(f"{args.prompt} {sentence}".strip())[prompt:]
    return {"system": args.model, "source": pieces, "hypotheses": hypotheses}


print(json.dumps({"n_best": [n_best(sentence) for sentence in args.sentences]}))
