"""Times a Llama-family model in Beamscope and in llama.cpp (Q8_0), sentence by sentence, and prints the ratios.

llama-batched-bench is given as many tokens to read and to write as Beamscope had, with the prompt shared by its
sequences. Neither side is charged for the prompt's fixed beginning. Needs: pip install gguf numpy safetensors torch
tokenizers
"""

import argparse
import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from safetensors.torch import load_file
from speed import ROOT, run
from tokenizers import Tokenizer


def as_gguf(folder: Path, path: Path) -> None:
    """For timing only: the vocabulary is left out, and the heads keep Transformers' order of values."""
    config = json.loads((folder / "config.json").read_text())
    writer: Any = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])
    writer.add_tokenizer_model("none")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(folder / "model.safetensors").items():
        kind = gguf.GGMLQuantizationType.Q8_0 if tensor.dim() == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(
            names.get_name(name, [".weight"]), gguf.quantize(tensor.float().numpy(), kind), raw_dtype=kind
        )
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def bandwidth(threads: int) -> float:
    """Bytes a second, the best of five readings of 1.6 GB."""
    parts = [np.ones(1_600_000_000 // threads, np.uint8) for _ in range(threads)]
    times = []
    with ThreadPoolExecutor(threads) as pool:
        for _ in range(5):
            start = time.perf_counter()
            list(pool.map(np.max, parts))
            times.append(time.perf_counter() - start)
    return 1.6e9 / min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="German sentences, one a line")
    parser.add_argument("bench", help="the path of llama-batched-bench")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-1.7B-Instruct")
    parser.add_argument("--program", default=str(ROOT / "build/release/beamscope"))
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    folder = Path(run([options.program, "models", "download", options.model], []).output.strip())
    path = ROOT / "build" / (options.model.replace("/", "--") + ".gguf")
    if not path.exists():
        as_gguf(folder, path)
    lines = options.source.read_text(encoding="utf-8").splitlines()
    lines = lines[:: len(lines) // options.count][: options.count]
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    model = ["--model", options.model, "--from", "de", "--to", "en", "--threads", str(options.threads)]
    prompt = run([options.program, "models", "prompt", *model], []).output
    rest = prompt.split("{text}")[1].replace("{to}", "English").rstrip()
    read = round(np.mean([len(tokenizer.encode(" " + line + rest)) for line in lines]))

    for beam in (1, 4):
        ours = [options.program, "translate", "--raw", "--batch", "1", "--beam", str(beam), *model]
        start, whole = run(ours, []), run(ours, lines)
        seconds = (whole.seconds - start.seconds) / len(lines)
        written = round(np.mean([len(tokenizer.encode(" " + line)) for line in whole.output.splitlines()]))
        flags = ["-npp", str(read), "-ntg", str(written), "-npl", f"{beam},{beam},{beam}", "-pps", "-kvu", "-c", "1024"]
        peer = run([options.bench, "-m", str(path), "-t", str(options.threads), "--output-format", "jsonl", *flags], [])
        theirs = min(json.loads(line)["t"] for line in peer.output.splitlines() if line.startswith("{"))
        print(
            f"Beam {beam}, {read} tokens read and {written} written: {seconds:.2f} s against {theirs:.2f} s,", end=" "
        )
        print(f"{theirs / seconds:.1f}×. Opens in {start.seconds:.1f} s; {whole.megabytes:.0f} MB at most.")

    short, long = (run([*ours, "--beam", "1", "--max-length", n], [max(lines, key=len)] * 4) for n in ("2", "22"))
    step = (long.seconds - short.seconds) / (4 * 20)
    weights = (folder / "model.safetensors").stat().st_size / 2
    print(
        f"A step takes {1000 * step:.0f} ms: {weights / step / 1e9:.1f} GB/s of {bandwidth(options.threads) / 1e9:.1f}."
    )


if __name__ == "__main__":
    main()
