"""Key generation, signing and verification, with all rounds computed at once."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from pqhw_models.cross.parameters import Parameters, packed_bytes
from pqhw_models.cross.symmetric import (
    Vectors,
    digest,
    fixed_weight,
    is_canonical,
    pack,
    sample,
    split,
    unpack,
    xof,
)
from pqhw_models.cross.trees import tree_of


class Code:
    """The public matrices, and the two maps that use them."""

    def __init__(self, par: Parameters, seed_pk: bytes) -> None:
        n, k, m = par.n, par.k, par.m
        stream = xof(par, seed_pk, 3 * par.t + 2, par.budget_w + par.budget_v)
        self.par = par
        self.W = np.zeros((m, 0), np.int64)
        if m < n:
            self.W = sample([stream[: par.budget_w]], par.z, m * (n - m)).reshape(m, n - m)
        self.V = sample([stream[par.budget_w :]], par.p, k * (n - k)).reshape(k, n - k)

    def exp(self, a: Vectors) -> Vectors:
        powers: Vectors = np.array([pow(self.par.g, i, self.par.p) for i in range(self.par.z)])
        extended: Vectors = np.hstack([a @ self.W % self.par.z, a])
        return powers[extended]

    def syn(self, a: Vectors) -> Vectors:
        return (a[:, self.par.k :] + a[:, : self.par.k] @ self.V) % self.par.p


def keygen(par: Parameters, sk: bytes) -> bytes:
    """Returns the public key."""
    seed_pk, code, e = _expand_key(par, sk)
    return seed_pk + pack(code.syn(code.exp(e)), par.p)[0]


def sign(par: Parameters, sk: bytes, msg: bytes, coins: bytes) -> bytes:
    root_seed, salt = coins[: par.seed_bytes], coins[par.seed_bytes :]
    _, code, e = _expand_key(par, sk)
    tree, rounds = tree_of(par), range(par.t)
    seeds = tree.grow_seeds({0: root_seed}, salt)
    salted = [seeds[leaf] + salt for leaf in tree.leaves]

    e_prime, u = _draw(par, rounds, salted)
    v = (e - e_prime) % par.z
    cmt0 = _commit_to_syndromes(par, rounds, code.syn(code.exp(v) * u), v, salt)
    cmt1 = _commit(par, rounds, salted)
    digests = tree.merge_digests(dict(zip(tree.leaves, cmt0, strict=True)))
    dc = digest(par, digests[0] + digest(par, b"".join(cmt1)))

    d1, c = _first_challenge(par, msg, dc, salt)
    y = pack((u + c * code.exp(e_prime)) % par.p, par.p)
    d2 = digest(par, b"".join(y) + d1)
    b = _second_challenge(par, d2)

    hidden, packed_v = [i for i in rounds if not b[i]], pack(v, par.z)
    fields = {
        "salt": [salt],
        "dc": [dc],
        "d2": [d2],
        "path": [seeds[node] for node in tree.path_nodes(b)],
        "proof": [digests[node] for node in tree.proof_nodes(b)],
        "cmt1": [cmt1[i] for i in hidden],
        "responses": [y[i] + packed_v[i] for i in hidden],
    }
    sizes = par.signature_fields
    return b"".join(b"".join(fields[name]).ljust(sizes[name], b"\0") for name in sizes)


def verify(par: Parameters, pk: bytes, msg: bytes, sig: bytes) -> bool:
    """Checks a signature. Unlike the reference code, it rejects y or s out of range."""
    if len(sig) != par.signature_bytes:
        return False
    edges = pairwise(accumulate(par.signature_fields.values(), initial=0))
    salt, dc, d2, path, proof, given_cmt1, responses = (sig[start:end] for start, end in edges)
    d1, c = _first_challenge(par, msg, dc, salt)
    b, tree = _second_challenge(par, d2), tree_of(par)
    opened, hidden = ([i for i in range(par.t) if b[i] == bit] for bit in (True, False))

    records, y_bytes = split(responses, len(responses) // len(hidden)), packed_bytes(par.n, par.p)
    given_s = [pk[par.digest_bytes :]]
    given_y, given_v = [each[:y_bytes] for each in records], [each[y_bytes:] for each in records]
    s = unpack(given_s, par.p, par.n - par.k)
    y, v = unpack(given_y, par.p, par.n), unpack(given_v, par.z, par.m)
    used = len(tree.path_nodes(b))
    if not (
        is_canonical(given_s, s, par.p)
        and is_canonical(given_y, y, par.p)
        and is_canonical(given_v, v, par.z)
        and not any(path[used * par.seed_bytes :] + proof[used * par.digest_bytes :])
    ):
        return False

    code = Code(par, pk[: par.digest_bytes])
    given_seeds = zip(tree.path_nodes(b), split(path, par.seed_bytes), strict=False)
    seeds = tree.grow_seeds(dict(given_seeds), salt)
    salted = [seeds[tree.leaves[i]] + salt for i in opened]
    e_prime, u = _draw(par, opened, salted)
    opened_y = pack((u + c[opened] * code.exp(e_prime)) % par.p, par.p)

    s_prime = (code.syn(code.exp(v) * y) - c[hidden] * s) % par.p
    cmt0 = _commit_to_syndromes(par, hidden, s_prime, v, salt)
    known = dict(zip(tree.proof_nodes(b), split(proof, par.digest_bytes), strict=False))
    known.update(zip((tree.leaves[i] for i in hidden), cmt0, strict=True))
    root = tree.merge_digests(known)[0]

    all_cmt1 = _in_order(b, _commit(par, opened, salted), split(given_cmt1, par.digest_bytes))
    all_y = _in_order(b, opened_y, given_y)
    return dc == digest(par, root + digest(par, all_cmt1)) and d2 == digest(par, all_y + d1)


def _expand_key(par: Parameters, sk: bytes) -> tuple[bytes, Code, Vectors]:
    seed_e, seed_pk = split(xof(par, sk, 3 * par.t + 1, 2 * par.digest_bytes), par.digest_bytes)
    e = sample([xof(par, seed_e, 3 * par.t + 3, par.budget_e)], par.z, par.m)
    return seed_pk, Code(par, seed_pk), e


def _draw(par: Parameters, rounds: Sequence[int], salted: list[bytes]) -> tuple[Vectors, Vectors]:
    """Samples each round's e' and u."""
    streams = [
        xof(par, data, 2 * par.t - 1 + i, par.budget_e + par.budget_u)
        for i, data in zip(rounds, salted, strict=True)
    ]
    return (
        sample([stream[: par.budget_e] for stream in streams], par.z, par.m),
        sample([stream[par.budget_e :] for stream in streams], par.p, par.n),
    )


def _commit(par: Parameters, rounds: Sequence[int], inputs: list[bytes]) -> list[bytes]:
    return [digest(par, data, 2 * par.t - 1 + i) for i, data in zip(rounds, inputs, strict=True)]


def _commit_to_syndromes(
    par: Parameters, rounds: Sequence[int], s_prime: Vectors, v: Vectors, salt: bytes
) -> list[bytes]:
    pairs = zip(pack(s_prime, par.p), pack(v, par.z), strict=True)
    return _commit(par, rounds, [syndrome + exponents + salt for syndrome, exponents in pairs])


def _first_challenge(par: Parameters, msg: bytes, dc: bytes, salt: bytes) -> tuple[bytes, Vectors]:
    """Returns the digest d1, and the challenge c as a column."""
    d1 = digest(par, digest(par, msg) + dc + salt)
    return d1, 1 + sample([xof(par, d1, 3 * par.t - 1, par.budget_c)], par.p - 1, par.t).T


def _second_challenge(par: Parameters, d2: bytes) -> list[bool]:
    return fixed_weight(xof(par, d2, 3 * par.t, par.budget_b), par.t, par.w)


def _in_order(b: Sequence[bool], opened: list[bytes], hidden: list[bytes]) -> bytes:
    sources = {True: iter(opened), False: iter(hidden)}
    return b"".join(next(sources[bit]) for bit in b)
