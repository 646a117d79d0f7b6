"""Products of binary polynomials by the schoolbook, sharing no code with a model."""

_FIELD_MODULUS = 0x1_0040_0007


def carryless_product(a, b):
    product = 0
    for bit in f"{b:b}":
        product = product << 1 ^ a if bit == "1" else product << 1
    return product


def cyclic_product(a, b, n):
    """Modulo x^n - 1."""
    high, low = divmod(carryless_product(a, b), 1 << n)
    return high ^ low


def field_product(a, b):
    """In the FAFFT's GF(2^32)."""
    product = carryless_product(a, b)
    while product >> 32:
        product ^= _FIELD_MODULUS << product.bit_length() - 33
    return product
