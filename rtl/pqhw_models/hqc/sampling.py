"""Samples vectors from a stream: a dense one as an integer, a sparse one as its ones' positions."""

from collections.abc import Iterator

from pqhw_models.hqc.hashes import Xof
from pqhw_models.hqc.parameters import Parameters


def sample_dense(p: Parameters, xof: Xof) -> int:
    return int.from_bytes(xof.read(p.vector_bytes), "little") % (1 << p.n)


def sample_by_rejection(p: Parameters, xof: Xof) -> list[int]:
    """Samples x or y: w distinct, exactly uniform positions. Its time depends on the stream."""
    limit = p.n * (2**24 // p.n)
    candidates = _candidates(p, xof)
    support: list[int] = []
    while len(support) < p.w:
        candidate = next(candidates)
        if candidate < limit and candidate % p.n not in support:
            support.append(candidate % p.n)
    return support


def sample_by_shifting(p: Parameters, xof: Xof) -> list[int]:
    """Samples r1, r2 or e: wr distinct positions, from a fixed length of the stream."""
    data = xof.read(4 * p.wr)
    a = [int.from_bytes(data[4 * i : 4 * i + 4], "little") for i in range(p.wr)]
    support = [i + (a[i] * (p.n - i) >> 32) for i in range(p.wr)]
    for i in reversed(range(p.wr - 1)):
        if support[i] in support[i + 1 :]:
            support[i] = i
    return support


def _candidates(p: Parameters, xof: Xof) -> Iterator[int]:
    """Yields candidate positions. 5.0 reads w at a time, and drops those that a vector leaves."""
    while True:
        if p.spec == "5.0":
            batch = xof.read(3 * p.w)
            yield from (int.from_bytes(batch[i : i + 3], "big") for i in range(0, len(batch), 3))
        else:
            yield int.from_bytes(xof.read(3), "little")
