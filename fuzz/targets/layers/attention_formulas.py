"""Attention with heads, over one axis, as "Attention Is All You Need" defines it."""

import numpy as np

from kerasfuzz.fuzz.declaration import Numbers


def attention_with_heads(
    query: Numbers,
    value: Numbers,
    weights: Numbers,
    key: Numbers = None,
    value_mask: Numbers = None,
    key_mask: Numbers = None,
    attention_mask: Numbers = None,
    use_causal_mask: bool = False,
    return_attention_scores: bool = False,
    use_bias: bool = True,
) -> Numbers:
    assert query.ndim == 3
    kernels, biases = (weights[::2], weights[1::2]) if use_bias else (weights, [0] * 4)
    inputs = query, value if key is None else key, value
    q, k, v = (np.einsum("btc,chd->bthd", *each) for each in zip(inputs, kernels, strict=False))
    q, k, v = q + biases[0], k + biases[1], v + biases[2]
    k, v = (np.repeat(each, q.shape[2] // k.shape[2], 2) for each in (k, v))
    logits = np.einsum("bqhd,bkhd->bhqk", q, k) / np.sqrt(q.shape[-1])
    seen = np.ones(logits.shape) * (np.tri(*logits.shape[2:]) if use_causal_mask else 1)
    for mask in (each for each in (value_mask, key_mask) if each is not None):
        seen = seen * mask[:, None, None]
    if attention_mask is not None:
        seen = seen * (attention_mask[:, None] if attention_mask.ndim == 3 else attention_mask)
    assert seen.any(-1).all() and np.abs(logits).max() < 30
    scores = np.exp(logits) * seen / (np.exp(logits) * seen).sum(-1, keepdims=True)
    y = np.tensordot(np.einsum("bhqk,bkhd->bqhd", scores, v), kernels[3]) + biases[3]
    return [y, scores] if return_attention_scores else y
