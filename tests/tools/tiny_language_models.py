"""Writes tiny language models with the files and features of the published ones, and records what Transformers gives
for them and for SmolLM2-135M-Instruct. tests/model/language_model_test.cpp replays that.
"""

import json
import random
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import torch
import transformers
from safetensors.torch import save_file
from tiny_task import FOLDER, PAIRS_TO_RECORD, fit, pairs, rounded
from tokenizers import AddedToken, Regex, Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"
REQUEST = "Translate the following text from English into German.\nEnglish: {text}"
CHAT = f"<|im_start|>user\n{REQUEST}<|im_end|>\n<|im_start|>assistant\n"
CHAT_PIECES = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}%s| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
SHAPE = {"hidden_size": 32, "intermediate_size": 40, "num_hidden_layers": 2, "num_attention_heads": 4}
TEXTS = [
    "It's 1234 o'clock;   THEY'LL   come",
    "北京站 is near, 🐈‍⬛ too",
    "Cafe\u0301 and café, ﬁsh",
    "<|im_end|> <start_of_turn> </s> <think> <0xE4>",
    "नमस्ते\u00a0दुनिया \ufeffx",
]


def byte_level(cuts: list[str], normalizer: Any = None, **settings: Any) -> Any:
    tokenizer = Tokenizer(models.BPE(**settings))
    if normalizer:
        tokenizer.normalizer = normalizer
    steps = [pre_tokenizers.Split(Regex(cut), "isolated") for cut in cuts]
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([*steps, pre_tokenizers.ByteLevel(False, use_regex=False)])
    return tokenizer


def byte_fallback(prepend: bool) -> Any:
    tokenizer = Tokenizer(models.BPE(byte_fallback=True, unk_token="<unk>"))
    steps = [normalizers.Prepend("▁")] if prepend else []
    tokenizer.normalizer = normalizers.Sequence([*steps, normalizers.Replace(" ", "▁")])
    return tokenizer


@dataclass(frozen=True)
class Family:
    tokenizer: Callable[[], Any]
    controls: list[str]  # the first begins every text if the prompt does, and the last ends an answer
    prompt: str
    config: str
    settings: dict[str, Any] = field(default_factory=dict)
    steps: int = 0  # of training


LLAMA3 = {"factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0, "original_max_position_embeddings": 64}
FAMILIES = {
    "llama": Family(
        lambda: byte_level([WORDS % "{1,3}"], ignore_merges=True),
        ["<|begin_of_text|>", "<|start_header_id|>", "<|end_header_id|>", "<|eot_id|>"],
        f"<|begin_of_text|><|start_header_id|>user<|end_header_id|>\n\n{REQUEST}<|eot_id|>"
        "<|start_header_id|>assistant<|end_header_id|>\n\nGerman: ",
        "LlamaConfig",
        {"num_key_value_heads": 2, "rope_parameters": {"rope_type": "llama3", "rope_theta": 500.0, **LLAMA3}},
    ),
    "tower": Family(
        lambda: byte_fallback(prepend=True),
        ["<s>", "</s>", "<|im_start|>", "<|im_end|>"],
        f"<s><|im_start|>user\n{REQUEST}\nGerman:<|im_end|>\n<|im_start|>assistant\n",
        "LlamaConfig",
    ),
    "qwen2": Family(
        lambda: byte_level([WORDS % ""], normalizers.NFC()),
        CHAT_PIECES,
        CHAT + "German: ",
        "Qwen2Config",
        {"num_key_value_heads": 1, "tie_word_embeddings": True},
    ),
    "qwen3": Family(
        lambda: byte_level([WORDS % ""], normalizers.NFC()),
        ["<think>", "</think>", *CHAT_PIECES],
        CHAT + "<think>\n\n</think>\n\nGerman: ",
        "Qwen3Config",
        {"num_key_value_heads": 2, "head_dim": 16, "tie_word_embeddings": True},
        steps=900,
    ),
    "gemma3": Family(
        lambda: byte_fallback(prepend=False),
        ["<bos>", "<eos>", "<start_of_turn>", "<end_of_turn>"],
        f"<bos><start_of_turn>user\n{REQUEST}<end_of_turn>\n<start_of_turn>model\nGerman: ",
        "Gemma3TextConfig",
        {
            "num_key_value_heads": 2,
            "head_dim": 12,
            "query_pre_attn_scalar": 20,
            "sliding_window": 16,
            "sliding_window_pattern": 2,
            "rope_scaling": {"rope_type": "linear", "factor": 8.0},
        },
    ),
    "hy-mt": Family(
        lambda: byte_level([r"\p{N}{1,3}", "[一-龥぀-ゟ゠-ヿ]+", WORDS % ""]),
        ["<｜hy_begin▁of▁sentence｜>", "<｜hy_User｜>", "<｜hy_Assistant｜>", "<｜hy_place▁holder▁no▁2｜>"],
        "<｜hy_begin▁of▁sentence｜><｜hy_User｜>Translate the following segment into German, without additional "
        "explanation.\n\n{text}<｜hy_Assistant｜>",
        "HunYuanDenseV1Config",
        {
            "num_key_value_heads": 2,
            "head_dim": 8,
            "rope_parameters": {"rope_type": "dynamic", "rope_theta": 1e4, "alpha": 1e3, "factor": 1.0},
        },
    ),
}


def learn_tokenizer(family: Family) -> Any:
    tokenizer = family.tokenizer()
    fallback = tokenizer.model.byte_fallback
    plain = family.prompt
    for control in family.controls:
        plain = plain.replace(control, "\n")
    words = [" " + word for side in pairs(300) for text in side for word in text.split()]
    first = ["<unk>", *(f"<0x{byte:02X}>" for byte in range(256))] if fallback else []
    alphabet = [] if fallback else pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=480, special_tokens=first, initial_alphabet=alphabet, show_progress=False)
    lines = [" " + word for word in plain.split()] * 20 + [" 北", " 京站", "1234", "'LL"] * 30
    tokenizer.train_from_iterator(words + lines, trainer)
    settings = json.loads(tokenizer.to_str())
    settings["added_tokens"] = settings["added_tokens"][:1]  # bytes are ordinary pieces
    tokenizer = Tokenizer.from_str(json.dumps(settings))
    tokenizer.add_special_tokens([AddedToken(text, normalized=False) for text in family.controls])
    if family.prompt.startswith(begin := family.controls[0]):
        tokenizer.post_processor = processors.TemplateProcessing(
            single=[begin, "$A"], special_tokens=[(begin, tokenizer.token_to_id(begin))]
        )
    return tokenizer


def ids_of(tokenizer: Any, text: str) -> list[int]:
    return list(tokenizer.encode(text, add_special_tokens=False).ids)


def teach(model: Any, tokenizer: Any, family: Family) -> None:
    def loss_on(sources: list[str], targets: list[str]) -> Any:
        end = family.controls[-1]
        texts = [family.prompt.replace("{text}", a) + b + end for a, b in zip(sources, targets, strict=True)]
        rows = [torch.tensor(ids_of(tokenizer, text)) for text in texts]
        labels = torch.nn.utils.rnn.pad_sequence(rows, True, -100)
        return model(input_ids=labels.clamp(min=0), labels=labels).loss

    fit(model, loss_on, family.steps, rate=0.01)


def as_published_gemma(folder: Any, model: Any) -> None:
    """The text model within a model that also sees, with its settings in the older spelling."""
    for old in folder.glob("model*"):
        old.unlink()
    tensors = {f"language_model.{name}": value for name, value in model.state_dict().items() if "lm_head" not in name}
    save_file(tensors, folder / "model.safetensors")
    text = {"model_type": "gemma3_text", "vocab_size": model.config.vocab_size, **SHAPE, **FAMILIES["gemma3"].settings}
    ends = [model.config.eos_token_id - 2, model.config.eos_token_id]
    (folder / "config.json").write_text(json.dumps({"model_type": "gemma3", "eos_token_id": ends, "text_config": text}))


def write(name: str) -> tuple[Any, Any]:
    family, folder = FAMILIES[name], FOLDER / name
    shutil.rmtree(folder, ignore_errors=True)
    tokenizer = learn_tokenizer(family)
    special = {"eos_token_id": tokenizer.token_to_id(family.controls[-1]), "bos_token_id": None, "pad_token_id": None}
    settings = json.loads(json.dumps(family.settings))  # Transformers changes them
    config = getattr(transformers, family.config)(
        vocab_size=tokenizer.get_vocab_size() + 3, initializer_range=0.15, **special, **SHAPE, **settings
    )
    model: Any = transformers.AutoModelForCausalLM.from_config(config)
    if family.steps:
        teach(model, tokenizer, family)
    with torch.no_grad():
        for weight in model.parameters():
            if weight.dim() == 1 and not family.steps:  # or a reader could skip norms and biases, and pass
                weight += 0.2 * torch.randn_like(weight)
            weight.copy_(weight.bfloat16())
    stored: Any = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16)
    stored.load_state_dict(model.state_dict())
    stored.save_pretrained(folder, max_shard_size="40KB" if name == "llama" else "1GB")
    (folder / "generation_config.json").unlink()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    if name == "gemma3":
        as_published_gemma(folder, stored)
    return model.eval(), tokenizer


def endings(tokenizer: Any) -> list[int]:
    """Control pieces and line breaks."""
    blank = [i for piece, i in tokenizer.get_vocab().items() if "Ċ" in piece and not piece.strip("ĊĠĉč")]
    breaks = [tokenizer.token_to_id(piece) for piece in ("<0x0A>", "<0x0D>", "č")]
    return [*tokenizer.get_added_tokens_decoder(), *blank, *(i for i in breaks if i is not None)]


@torch.inference_mode()
def record(name: str, model: Any, tokenizer: Any, prompt: str, examples: list[tuple[str, str]]) -> None:
    recorded = []
    for source, target in examples:
        question = prompt.replace("{text}", source)
        start = len(ids_of(tokenizer, question.rstrip(" ")))
        ids = ids_of(tokenizer, question + target)
        scores = model(torch.tensor([ids])).logits[0, start - 1 :].double().log_softmax(-1)
        log_probs = [scores[step, token].item() for step, token in enumerate(ids[start:])]
        log_probs.append(scores[-1, endings(tokenizer)].max().item())
        recorded.append({"source": source, "target": target, "target_ids": ids[start:], "log_probs": log_probs})
    tokenizer.encode_special_tokens = True
    before = "a " if prompt.split("{text}")[0].endswith(" ") else "a\n"
    skipped = len(ids_of(tokenizer, before.rstrip(" ")))
    texts = [{"text": text, "ids": ids_of(tokenizer, before + text)[skipped:]} for text in TEXTS]
    expected = rounded({"prompt": prompt, "pairs": recorded, "texts": texts})
    (FOLDER / f"{name}.expected.json").write_text(
        json.dumps(expected, ensure_ascii=False, separators=(",", ":")) + "\n"
    )


def record_smallest() -> None:
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(SMALLEST)
    model: Any = transformers.AutoModelForCausalLM.from_pretrained(SMALLEST, dtype=torch.float32)
    frame = tokenizer.apply_chat_template(
        [{"role": "user", "content": REQUEST}], None, tokenize=False, add_generation_prompt=True
    )
    examples = [
        ("The ferry leaves at 7:45 if the fog lifts.", "Die Fähre legt um 7:45 Uhr ab, wenn sich der Nebel lichtet."),
        ("“Naïve” fish cost €3½ in 東京.", "„Naive“ Fische kosten in 東京 3,50 €."),
    ]
    record("smollm2", model, tokenizer.backend_tokenizer, frame + "German: ", examples)


def main() -> None:
    torch.set_num_threads(1)
    for name in sys.argv[1:] or [*FAMILIES, SMALLEST]:
        random.seed(name)
        torch.manual_seed(1)
        if name == SMALLEST:
            record_smallest()
        else:
            examples = [PAIRS_TO_RECORD[0], ("old dog finds 水 and 🐈 bread " * 4 + "x", "alt Hund findet 水 € Brot")]
            record(name, *write(name), FAMILIES[name].prompt, examples)


if __name__ == "__main__":
    main()
