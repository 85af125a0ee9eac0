"""What Transformers and the reference search say, for the scripts that hold Beamscope to them."""

import importlib.util
import sys
from argparse import Namespace
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch

SCORINGS = ("base", "ln", "cp", "cp-step", "cs", "cs-rerank", "ln+cp", "ln+cs", "ln+cp+cs")


@dataclass(frozen=True)
class Search:
    """Every setting of a search, so that neither side falls back on defaults of its own."""

    scoring: str = "cs"
    beam: int = 4
    alpha: float = 0.3
    beta: float = 0.2
    ln_weight: float = 1.0
    ln_offset: float = 5.0
    cp_weight: float = 0.3
    max_length: int = 0

    def by_flag(self) -> dict[str, Any]:
        return {name.replace("_", "-"): value for name, value in asdict(self).items()}


@dataclass(frozen=True)
class Forced:
    """What the model says at each position of a given translation."""

    log_probs: list[float]
    likeliest: list[int]


class Oracle:
    """The reference search, loaded from its file, with the Transformers model that it runs on."""

    def __init__(self, reference: Path, model: str, attention: str, to: str = "de", text_pieces: int = 32000) -> None:
        """`text_pieces` is the number of a T5's output rows that stand for text."""
        spec = importlib.util.spec_from_file_location("reference_search", reference)
        if spec is None or spec.loader is None:
            raise SystemExit(f"{reference} is not a Python file.")
        module: Any = importlib.util.module_from_spec(spec)
        sys.modules[spec.name] = module
        sys.dont_write_bytecode = True
        spec.loader.exec_module(module)
        module.T5_TEXT_PIECES = text_pieces
        self.reference = module.Translator(Namespace(model=model, to=to, attention=attention))
        self.tokenizer, self.config = self.reference.tokenizer, self.reference.config
        self.text_pieces = text_pieces if self.config.model_type == "t5" else None
        if f">>{to}<<" in self.tokenizer.get_vocab():
            self.reference.prefix = self.source_ids(f">>{to}<<")

    def source_ids(self, text: str) -> list[int]:
        return list(self.tokenizer(text, add_special_tokens=False).input_ids)

    def target_ids(self, text: str) -> list[int]:
        """With the end token."""
        return list(self.tokenizer(text_target=text).input_ids)

    def final_beam(self, text: str, search: Search) -> list[dict[str, Any]]:
        self.reference.o = Namespace(**asdict(search))
        return list(self.reference.translate(text)["hypotheses"])

    @torch.inference_mode()
    def force(self, sources: list[str], targets: list[list[int]]) -> list[Forced]:
        pad, config = self.config.pad_token_id, self.config

        def padded(rows: list[list[int]]) -> torch.Tensor:
            return torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, pad)

        x = padded([[*self.reference.prefix, *self.source_ids(text), config.eos_token_id] for text in sources])
        y = padded([[config.decoder_start_token_id, *ids] for ids in targets])
        output = self.reference.model(input_ids=x, attention_mask=x != pad, decoder_input_ids=y[:, :-1])
        logits = output.logits[..., : self.text_pieces].double()  # [batch, time, pieces]
        logits[..., pad] = -torch.inf
        chosen = logits.log_softmax(-1).gather(-1, y[:, 1:, None])[..., 0]
        rows = zip(targets, chosen.tolist(), logits.argmax(-1).tolist(), strict=True)
        return [Forced(log_probs[: len(ids)], likeliest[: len(ids)]) for ids, log_probs, likeliest in rows]
