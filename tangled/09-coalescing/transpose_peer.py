# Chapter 9: time PyTorch's transpose on the same job.
import torch
from torch_peer import Job, time_peer


def make_job(size: str) -> Job:
    shape, _, unaligned = size.partition("-")
    rows, cols = map(int, shape.split("x"))
    skip = 1 if unaligned else 0
    n = skip + rows * cols
    matrix = torch.rand(n, device="cuda")[skip:].view(rows, cols)
    out = torch.empty(n, device="cuda")[skip:].view(cols, rows)
    return Job(lambda: out.copy_(matrix.t()), matrix.t(), 0)


time_peer("pytorch", make_job)
