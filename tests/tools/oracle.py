"""What Transformers and the reference search say, for the scripts that hold Beamscope to them."""

import importlib.util
import sys
from argparse import Namespace
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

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
    """A Transformers model, asked as its model card says. Languages are named as its own tags or prefixes name them."""

    def __init__(self, model: str, source: str = "en", target: str = "de", prompt: str | None = None) -> None:
        """`prompt` goes before each text, for a model whose files do not give it."""
        self.name, self.target = model, target
        self.tokenizer: Any = AutoTokenizer.from_pretrained(model)
        self.model: Any = AutoModelForSeq2SeqLM.from_pretrained(model, dtype=torch.float32).eval()
        self.config = self.model.config
        self.start = [self.config.decoder_start_token_id]
        self.scored: int | None = None  # how many of the output's rows share the softmax
        self.tagged = self.config.model_type in ("m2m_100", "mbart", "bart")
        vocabulary = self.tokenizer.get_vocab()
        self.prompt = prompt or ""
        if self.tagged:
            self.tokenizer.src_lang = source
            self.tokenizer.tgt_lang = target
            self.start.append(self.tokenizer(text_target="").input_ids[0])
        elif self.config.model_type == "marian":
            self.prompt = f">>{target}<< " if f">>{target}<<" in vocabulary else ""
        else:
            self.scored = 1 + max(i for piece, i in vocabulary.items() if not piece.startswith("<extra_id_"))
            if prompt is None:
                self.prompt = self.config.task_specific_params[f"translation_{source}_to_{target}"]["prefix"]

    def source_ids(self, text: str) -> list[int]:
        """SentencePiece drops a last space, which Transformers' NLLB tokenizer would make a piece of."""
        return list(self.tokenizer(text.rstrip(), add_special_tokens=False).input_ids)

    def target_ids(self, text: str) -> list[int]:
        """With the end token."""
        if self.tagged:
            return [*self.source_ids(text), self.config.eos_token_id]
        return list(self.tokenizer(text_target=text).input_ids)

    def input_ids(self, text: str) -> list[int]:
        return list(self.tokenizer(self.prompt + text.rstrip()).input_ids)

    @torch.inference_mode()
    def force(self, sources: list[str], targets: list[list[int]]) -> list[Forced]:
        pad = self.config.pad_token_id

        def padded(rows: list[list[int]]) -> torch.Tensor:
            return torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True, pad)

        x = padded([self.input_ids(text) for text in sources])
        y = padded([[*self.start, *ids] for ids in targets])
        output = self.model(input_ids=x, attention_mask=x != pad, decoder_input_ids=y[:, :-1])
        logits = output.logits[:, len(self.start) - 1 :, : self.scored].double()  # [batch, time, pieces]
        if not self.tagged:
            logits[..., pad] = -torch.inf
        chosen = logits.log_softmax(-1).gather(-1, y[:, len(self.start) :, None])[..., 0]
        if self.tagged:  # Beamscope never writes a tag, as with generate()'s suppress_tokens
            special = {*self.tokenizer.all_special_ids, *self.start}
            logits[..., list(special - {self.config.eos_token_id, self.tokenizer.unk_token_id})] = -torch.inf
        rows = zip(targets, chosen.tolist(), logits.argmax(-1).tolist(), strict=True)
        return [Forced(log_probs[: len(ids)], likeliest[: len(ids)]) for ids, log_probs, likeliest in rows]


class ReferenceSearch:
    """The reference search, loaded from its file. It runs the first T5s and Marian."""

    def __init__(self, path: Path, oracle: Oracle, attention: str) -> None:
        spec = importlib.util.spec_from_file_location("reference_search", path)
        if spec is None or spec.loader is None:
            raise SystemExit(f"{path} is not a Python file.")
        module: Any = importlib.util.module_from_spec(spec)
        sys.modules[spec.name] = module
        sys.dont_write_bytecode = True
        spec.loader.exec_module(module)
        module.T5_TEXT_PIECES = oracle.scored
        self.translator = module.Translator(Namespace(model=oracle.name, to=oracle.target, attention=attention))
        self.translator.prefix = oracle.source_ids(oracle.prompt.strip())

    def final_beam(self, text: str, search: Search) -> list[dict[str, Any]]:
        self.translator.o = Namespace(**asdict(search))
        return list(self.translator.translate(text)["hypotheses"])
