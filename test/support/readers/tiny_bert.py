"""Writes a tiny BERT of random weights into the current folder, and runs it on one sentence and one head at a time."""

import json
import math

import numpy as np
import safetensors.numpy

WIDTH, HIDDEN, HEADS, LAYERS, EPSILON = 12, 20, 3, 2, 1e-12
random, weights = np.random.default_rng(1), {}


def parameter(name, *shape):
    return weights.setdefault(name, random.normal(0, 0.5, shape).astype("f4")).astype("f8")


def dense(x, name, width=WIDTH):
    return x @ parameter(f"{name}.weight", width, x.shape[1]).T + parameter(f"{name}.bias", width)


def normalize(x, name):
    x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + EPSILON)
    return x * parameter(f"{name}.LayerNorm.weight", WIDTH) + parameter(f"{name}.LayerNorm.bias", WIDTH)


def attend(query, key, value):
    powers = np.exp(query @ key.T / math.sqrt(WIDTH / HEADS))
    return powers / powers.sum(1, keepdims=True) @ value


def embed(ids):
    rows = {"word": ids, "position": list(range(len(ids))), "token_type": [0]}
    x = sum(parameter(f"embeddings.{kind}_embeddings.weight", 16, WIDTH)[rows[kind]] for kind in rows)
    x = normalize(x, "embeddings")
    for name in (f"encoder.layer.{index}" for index in range(LAYERS)):
        parts = (np.hsplit(dense(x, f"{name}.attention.self.{part}"), HEADS) for part in ("query", "key", "value"))
        attended = np.hstack(list(map(attend, *parts)))
        x = normalize(x + dense(attended, f"{name}.attention.output.dense"), f"{name}.attention.output")
        hidden = dense(x, f"{name}.intermediate.dense", HIDDEN)
        hidden *= (1 + np.vectorize(math.erf)(hidden / math.sqrt(2))) / 2
        x = normalize(x + dense(hidden, f"{name}.output.dense"), f"{name}.output")
    return x.mean(0) / np.linalg.norm(x.mean(0))


def similarities(sentences):
    """Those of the first sentence with each of the others."""
    query, *others = map(embed, sentences)
    safetensors.numpy.save_file(weights, "model.safetensors")
    with open("config.json", "w") as file:
        json.dump({"num_hidden_layers": LAYERS, "num_attention_heads": HEADS, "layer_norm_eps": EPSILON}, file)
    return [query @ other for other in others]
