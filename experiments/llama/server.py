"""A real llama.cpp server on loopback, with a SmolLM2 model that is converted once."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import gguf
import numpy as np
import safetensors
import xllamacpp
from huggingface_hub import cached_assets_path, snapshot_download

import witting as w


@contextmanager
def serving(size: str, threads: int) -> Iterator[w.ChatModel]:
    """``size`` is 135M or 360M. The server takes any port that is free."""
    name, settings = f"SmolLM2-{size}-Instruct", xllamacpp.CommonParams()
    settings.model.path, settings.hostnames, settings.port = str(converted(name)), ["127.0.0.1"], 0
    settings.n_ctx, settings.n_parallel, settings.verbosity = 2048, 1, 0
    settings.cpuparams.n_threads = settings.cpuparams_batch.n_threads = threads
    server = xllamacpp.Server(settings)
    yield w.ChatModel(url=server.listening_address, name=name, timeout=600, options={"seed": 0})
    del server


def converted(name: str) -> Path:
    """The model is published as safetensors, and llama.cpp reads GGUF."""
    path = cached_assets_path("witting") / f"{name}-q8.gguf"
    if not path.is_file():
        wanted = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
        folder = Path(snapshot_download(f"HuggingFaceTB/{name}", allow_patterns=wanted))
        partial = path.with_suffix(f".{os.getpid()}")
        _convert(folder, partial)
        partial.replace(path)
    return path


def _convert(folder: Path, path: Path) -> None:
    config, writer = _json(folder / "config.json"), gguf.GGUFWriter(path, "llama")
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    _add_vocabulary(writer, folder, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, stored in sorted(safetensors.deserialize((folder / "model.safetensors").read_bytes())):
        # A bfloat16 is the upper half of a float32.
        weights = (
            (np.frombuffer(stored["data"], "<u2").astype("<u4") << 16).view("<f4").reshape(stored["shape"])
        )
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring rows, where the original rotates the halves of each head.
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        form = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(
            names.get_name(name, (".weight",)), gguf.quants.quantize(weights, form), raw_dtype=form
        )
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path, config: dict) -> None:
    tokenizer = _json(folder / "tokenizer.json")
    vocabulary, special = tokenizer["model"]["vocab"], {each["content"] for each in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens]
    )
    writer.add_token_merges(
        [each if isinstance(each, str) else " ".join(each) for each in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_json(folder / "tokenizer_config.json")["chat_template"])


def _json(path: Path) -> dict:
    return json.loads(path.read_text(encoding="utf-8"))
