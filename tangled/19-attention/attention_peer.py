# Chapter 19: time PyTorch's ways of doing attention on the same job.
import sys
from functools import lru_cache, partial
from typing import Optional

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention
from torch_peer import Job, time_peer

TOLERANCE = 1 / 64
REST_MS = 3  # before each run, as in attention_bench.cu


def three_steps(q: Tensor, k: Tensor, v: Tensor, causal: bool) -> Tensor:
    scores = (q * q.shape[-1] ** -0.5) @ k.mT
    if causal:
        future = torch.ones_like(scores, dtype=torch.bool).triu(1)
        scores.masked_fill_(future, -torch.inf)
    return scores.softmax(dim=-1) @ v


@lru_cache(maxsize=None)
def make_case(size: str) -> tuple[Tensor, Tensor, Tensor, bool, Tensor]:
    shape = [int(n) for n in size.removesuffix("-causal").split("x")]
    causal = size.endswith("-causal")
    q, k, v = (4 * torch.rand(3, *shape, device="cuda") - 2).bfloat16()
    heads = zip(*(x.flatten(0, 1).double() for x in (q, k, v)))
    expected = torch.stack([three_steps(a, b, c, causal) for a, b, c in heads])
    return q, k, v, causal, expected.reshape(shape)


def fused(backend: SDPBackend, size: str) -> Optional[Job]:
    q, k, v, causal, expected = make_case(size)

    def run() -> Tensor:
        with sdpa_kernel(backend):
            return scaled_dot_product_attention(q, k, v, is_causal=causal)

    try:
        run()
    except RuntimeError:  # this library has no kernel for the card or shape
        return None
    return Job(run, expected, TOLERANCE)


def unfused(size: str) -> Optional[Job]:
    q, k, v, causal, expected = make_case(size)
    scores_bytes = q[..., 0].nbytes * q.shape[-2]
    if size != sys.argv[1] or 3 * scores_bytes > torch.cuda.mem_get_info()[0]:
        return None
    # This way rounds the scores too.
    return Job(lambda: three_steps(q, k, v, causal), expected, 4 * TOLERANCE)


time_peer("cudnn", partial(fused, SDPBackend.CUDNN_ATTENTION), rest_ms=REST_MS)
time_peer("flash", partial(fused, SDPBackend.FLASH_ATTENTION), rest_ms=REST_MS)
time_peer("unfused", unfused, rest_ms=REST_MS)
