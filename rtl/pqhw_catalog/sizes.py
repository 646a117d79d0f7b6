"""The sizes of each set's keys, ciphertexts and signatures. They enter no fingerprint."""

from collections import defaultdict

from pydantic import Field

from pqhw_catalog.record import Record


class Sizes(Record):
    """In bytes."""

    revision: str = Field(description="Of the scheme's specification.")
    public_key: int
    secret_key: int
    ciphertext: int | None = None
    shared_secret: int | None = None
    signature: int | None = Field(None, description="Without the message.")
    source: str


_SHARED_SECRET = 32
_PQCLEAN = "PQClean, commit 964469d5, crypto_kem/*/META.yml"

# By revision and source: each set's public key, secret key and ciphertext.
_KEMS = {
    ("FIPS 203", "Known-answer tests of PQClean, commit 3730b32a"): {
        "ml-kem-512": (800, 1632, 768),
        "ml-kem-768": (1184, 2400, 1088),
        "ml-kem-1024": (1568, 3168, 1568),
    },
    ("round 3", _PQCLEAN): {
        "lightsaber": (672, 1568, 736),
        "saber": (992, 2304, 1088),
        "firesaber": (1312, 3040, 1472),
        "sntrup653": (994, 1518, 897),
        "sntrup761": (1158, 1763, 1039),
        "sntrup857": (1322, 1999, 1184),
        "sntrup953": (1505, 2254, 1349),
        "sntrup1013": (1623, 2417, 1455),
        "sntrup1277": (2067, 3059, 1847),
        "ntrulpr653": (897, 1125, 1025),
        "ntrulpr761": (1039, 1294, 1167),
        "ntrulpr857": (1184, 1463, 1312),
        "ntrulpr953": (1349, 1652, 1477),
        "ntrulpr1013": (1455, 1773, 1583),
        "ntrulpr1277": (1847, 2231, 1975),
    },
    ("round 3", "Known-answer tests of jschanck/ntru, commit 6d96ed37"): {
        "ntruhps2048509": (699, 935, 699),
        "ntruhps2048677": (930, 1234, 930),
        "ntruhrss701": (1138, 1450, 1138),
        "ntruhps4096821": (1230, 1590, 1230),
    },
    ("5.0", "Known-answer tests of HQC's reference release v5.0.0"): {
        "hqc-1": (2241, 2321, 4433),
        "hqc-3": (4514, 4602, 8978),
        "hqc-5": (7237, 7333, 14421),
    },
    # The secret key is now only the seed.
    ("5.1", "Known-answer tests of HQC's reference release v5.1.0"): {
        "hqc-1": (2241, 32, 4433),
        "hqc-3": (4514, 32, 8978),
        "hqc-5": (7237, 32, 14421),
    },
}

# The public key, the secret key, and the signature of the fast, balanced and small corners.
_CROSS = {
    "rsdp-1": (77, 32, (18432, 13152, 12432)),
    "rsdp-3": (115, 48, (41406, 29853, 28391)),
    "rsdp-5": (153, 64, (74590, 53527, 50818)),
    "rsdpg-1": (54, 32, (11980, 9120, 8960)),
    "rsdpg-3": (83, 48, (26772, 22464, 20452)),
    "rsdpg-5": (106, 64, (48102, 40100, 36454)),
}
_CROSS_SOURCE = "Known-answer tests of CROSS-signature/CROSS-implementation, commit bfe09f0d"


def _by_set() -> dict[str, list[Sizes]]:
    found = defaultdict(list)
    for (revision, source), sets in _KEMS.items():
        for name, (pk, sk, ct) in sets.items():
            kem = {"ciphertext": ct, "shared_secret": _SHARED_SECRET}
            found[name].append(
                Sizes(revision=revision, public_key=pk, secret_key=sk, source=source, **kem)
            )
    for family, (pk, sk, signatures) in _CROSS.items():
        for corner, size in zip(("fast", "balanced", "small"), signatures, strict=True):
            found[f"cross-{family}-{corner}"].append(
                Sizes(
                    revision="2.2",
                    public_key=pk,
                    secret_key=sk,
                    signature=size,
                    source=_CROSS_SOURCE,
                )
            )
    return dict(found)


SIZES = _by_set()
"""By set, an entry for each revision, the oldest first. A hash has none."""
