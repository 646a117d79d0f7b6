"""The seed tree and the Merkle tree, which have one shape."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise

from pqhw_models.cross.parameters import Parameters
from pqhw_models.cross.symmetric import digest, split, xof


@dataclass(frozen=True)
class Tree:
    """The shape of both trees. Nodes are numbered level by level from the root, with no gaps."""

    par: Parameters
    covers: Sequence[range]
    """The rounds below each node."""
    children: Mapping[int, range]
    """The children of each inner node, the root first."""
    leaves: Sequence[int]
    """The node of each round."""

    def path_nodes(self, b: Sequence[bool]) -> list[int]:
        """The highest nodes with only opened rounds below. A flat tree offers only its leaves."""
        if self.par.flat:
            return [leaf for leaf, opened in zip(self.leaves, b, strict=True) if opened]
        is_open = [all(b[rounds.start : rounds.stop]) for rounds in self.covers]
        below_closed = (nodes for parent, nodes in self.children.items() if not is_open[parent])
        return [node for nodes in below_closed for node in nodes if is_open[node]]

    def proof_nodes(self, b: Sequence[bool]) -> list[int]:
        return self.path_nodes(b)[:: 1 if self.par.flat else -1]

    def grow_seeds(self, known: Mapping[int, bytes], salt: bytes) -> dict[int, bytes]:
        """The known seeds and all those below them."""
        seeds, size = dict(known), self.par.seed_bytes
        for parent, nodes in self.children.items():
            if parent in seeds:
                stream = xof(self.par, seeds[parent] + salt, parent, len(nodes) * size)
                seeds.update(zip(nodes, split(stream, size), strict=True))
        return seeds

    def merge_digests(self, known: Mapping[int, bytes]) -> dict[int, bytes]:
        """The known digests and all those above them."""
        digests = dict(known)
        for parent, nodes in reversed(list(self.children.items())):
            if nodes[0] in digests:
                digests[parent] = digest(self.par, b"".join(digests[node] for node in nodes))
        return digests


@cache
def tree_of(par: Parameters) -> Tree:
    covers, children, leaves = [range(par.t)], {}, [0] * par.t
    for node, rounds in enumerate(covers):  # The list grows as it is read.
        if len(rounds) == 1:
            leaves[rounds[0]] = node
            continue
        edges = accumulate(_shares(par, len(rounds)), initial=rounds.start)
        parts = [range(*pair) for pair in pairwise(edges)]
        children[node] = range(len(covers), len(covers) + len(parts))
        covers.extend(parts)
    return Tree(par, covers, children, leaves)


def _shares(par: Parameters, rounds: int) -> list[int]:
    """How a node divides its rounds among its children."""
    if not par.flat:
        left = 1 << (rounds - 1).bit_length() - 1
        return [left, rounds - left]
    if rounds == par.t:
        return [rounds // 4 + (j < rounds % 4) for j in range(4)]
    return [1] * rounds
