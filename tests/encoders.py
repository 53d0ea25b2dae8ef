"""A tiny BERT with random weights, and a taxonomy whose synonyms no model could guess."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

WIDTH, LAYERS = 32, 2
NAMES = [(f"name{at}", f"alias{at}") for at in range(12)]
CONCEPTS = [{"id": name, "label": name, "alt_labels": [alias]} for name, alias in NAMES]
WORDS = ["[CLS]", "[SEP]", "[UNK]", "unused", "slang", *(word for pair in NAMES for word in pair)]


def tiny_encoder(folder, pooling="mean", seed=0):
    random = np.random.default_rng(seed)
    matrices = {
        "embeddings.word_embeddings": (len(WORDS), WIDTH),
        "embeddings.position_embeddings": (16, WIDTH),
        "embeddings.token_type_embeddings": (1, WIDTH),
    }
    norms = ["embeddings.LayerNorm"]
    for layer in (f"encoder.layer.{at}" for at in range(LAYERS)):
        dense = "attention.output.dense", "intermediate.dense", "output.dense"
        for name in (*(f"attention.self.{part}" for part in ("query", "key", "value")), *dense):
            matrices[f"{layer}.{name}"] = WIDTH, WIDTH
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
    weights = {f"{name}.weight": random.normal(0, 0.15, shape) for name, shape in matrices.items()}
    weights |= {f"{name}.weight": random.normal(1, 0.1, WIDTH) for name in norms}
    weights |= {f"{name}.bias": random.normal(0, 0.02, WIDTH) for name in (*matrices, *norms)}

    (folder / "1_Pooling").mkdir(parents=True, exist_ok=True)
    save_file({k: v.astype(np.float32) for k, v in weights.items()}, folder / "model.safetensors")
    config = {"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12}
    config |= {"hidden_size": WIDTH, "num_hidden_layers": LAYERS, "num_attention_heads": 4}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "1_Pooling/config.json").write_text(json.dumps({"pooling_mode": pooling}))
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(WORDS)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 1), ("[CLS]", 0))
    tokenizer.save(str(folder / "tokenizer.json"))
    return str(folder)
