"""Vectors from a stream. A dense one is an integer; a sparse one is the places of its ones."""

from collections.abc import Iterator

from pqhw_models.hqc.hashes import Xof
from pqhw_models.hqc.parameters import Parameters


def sample_dense(p: Parameters, xof: Xof) -> int:
    return int.from_bytes(xof.read(p.vector_bytes), "little") % (1 << p.n)


def sample_by_rejection(p: Parameters, xof: Xof) -> list[int]:
    """x or y: w distinct positions, exactly uniform, in a time that depends on the stream."""
    limit = p.n * (2**24 // p.n)
    candidates = _candidates(p, xof)
    support: list[int] = []
    while len(support) < p.w:
        candidate = next(candidates)
        if candidate < limit and candidate % p.n not in support:
            support.append(candidate % p.n)
    return support


def sample_by_shifting(p: Parameters, xof: Xof) -> list[int]:
    """r1, r2 or e: wr distinct positions, from a fixed length of the stream."""
    data = xof.read(4 * p.wr)
    a = [int.from_bytes(data[4 * i : 4 * i + 4], "little") for i in range(p.wr)]
    support = [i + (a[i] * (p.n - i) >> 32) for i in range(p.wr)]
    for i in reversed(range(p.wr - 1)):
        if support[i] in support[i + 1 :]:
            support[i] = i
    return support


def _candidates(p: Parameters, xof: Xof) -> Iterator[int]:
    """In 5.0 they come w to a batch, and what a vector leaves of its last batch is lost."""
    while True:
        if p.spec == "5.0":
            batch = xof.read(3 * p.w)
            yield from (int.from_bytes(batch[i : i + 3], "big") for i in range(0, len(batch), 3))
        else:
            yield int.from_bytes(xof.read(3), "little")
