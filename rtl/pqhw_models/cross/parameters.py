"""The 18 parameter sets, under the specification's symbols."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Parameters:
    name: str
    level: int
    flat: bool
    """Whether the trees are the fast sets' four groups rather than binary."""
    p: int
    z: int
    g: int
    n: int
    k: int
    m: int
    """The length of the secret vector. RSDP has no matrix W, so its m equals n."""
    seed_bytes: int
    budget_e: int
    """A budget is the fixed number of bytes that a sampler takes from its stream; this is e's."""
    budget_u: int
    budget_w: int
    budget_v: int
    t: int
    w: int
    slots: int
    budget_c: int
    budget_b: int

    @property
    def digest_bytes(self) -> int:
        return 2 * self.seed_bytes

    @property
    def pk_bytes(self) -> int:
        return self.digest_bytes + packed_bytes(self.n - self.k, self.p)

    @property
    def signature_fields(self) -> dict[str, int]:
        """Each field's bytes, in order."""
        digest, hidden = self.digest_bytes, self.t - self.w
        return {
            "salt": digest,
            "dc": digest,
            "d2": digest,
            "path": self.slots * self.seed_bytes,
            "proof": self.slots * digest,
            "cmt1": hidden * digest,
            "responses": hidden * (packed_bytes(self.n, self.p) + packed_bytes(self.m, self.z)),
        }

    @property
    def signature_bytes(self) -> int:
        return sum(self.signature_fields.values())


def packed_bytes(count: int, modulus: int) -> int:
    return (count * modulus.bit_length() + 7) // 8


_FAMILIES = {
    # p, z, g, n, k, m, the bytes of a seed, and the budgets of e, u, W and V
    ("rsdp", 1): (127, 7, 2, 127, 76, 127, 16, 90, 141, 0, 3504),
    ("rsdp", 3): (127, 7, 2, 187, 111, 187, 24, 134, 210, 0, 7589),
    ("rsdp", 5): (127, 7, 2, 251, 150, 251, 32, 179, 281, 0, 13587),
    ("rsdpg", 1): (509, 127, 16, 55, 36, 25, 16, 43, 92, 710, 828),
    ("rsdpg", 3): (509, 127, 16, 79, 48, 40, 24, 68, 134, 1457, 1777),
    ("rsdpg", 5): (509, 127, 16, 106, 69, 48, 32, 85, 179, 2575, 3024),
}
_CORNERS = {
    # The set's code, t, w, slots, and the budgets of the two challenges
    ("rsdp", 1, "fast"): (0, 157, 82, 82, 178, 457),
    ("rsdp", 1, "balanced"): (1, 256, 215, 108, 272, 597),
    ("rsdp", 1, "small"): (2, 520, 488, 129, 517, 1299),
    ("rsdp", 3, "fast"): (3, 239, 125, 125, 271, 658),
    ("rsdp", 3, "balanced"): (4, 384, 321, 165, 407, 1074),
    ("rsdp", 3, "small"): (5, 580, 527, 184, 590, 1610),
    ("rsdp", 5, "fast"): (6, 321, 167, 167, 364, 1043),
    ("rsdp", 5, "balanced"): (7, 512, 427, 220, 544, 1344),
    ("rsdp", 5, "small"): (8, 832, 762, 251, 842, 2269),
    ("rsdpg", 1, "fast"): (9, 147, 76, 76, 206, 434),
    ("rsdpg", 1, "balanced"): (10, 256, 220, 101, 336, 597),
    ("rsdpg", 1, "small"): (11, 512, 484, 117, 636, 1145),
    ("rsdpg", 3, "fast"): (12, 224, 119, 119, 313, 641),
    ("rsdpg", 3, "balanced"): (13, 268, 196, 138, 366, 806),
    ("rsdpg", 3, "small"): (14, 512, 463, 165, 655, 1248),
    ("rsdpg", 5, "fast"): (15, 300, 153, 153, 420, 992),
    ("rsdpg", 5, "balanced"): (16, 356, 258, 185, 488, 1118),
    ("rsdpg", 5, "small"): (17, 642, 575, 220, 825, 1893),
}

BY_CODE = {
    code: Parameters(
        f"cross-{problem}-{level}-{corner}",
        level,
        corner == "fast",
        *_FAMILIES[problem, level],
        *rounds,
    )
    for (problem, level, corner), (code, *rounds) in _CORNERS.items()
}
"""The sets by the fact `cross_code`, which is their number in `cross_set_pkg.sv`."""

CROSS_SETS = tuple(BY_CODE.values())
