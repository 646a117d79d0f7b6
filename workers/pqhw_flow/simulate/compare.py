"""Names the first value in which a core's outputs differ from the model's."""

from pqhw_models.interface import Values


def first_difference(got: Values, expected: Values) -> str | None:
    for name, right in expected.items():
        value = got.get(name)
        if value == right:
            continue
        if isinstance(right, str) and isinstance(value, str):
            value, right = _hex_bytes(value), _hex_bytes(right)
        if not (isinstance(right, list) and isinstance(value, list)):
            return f"{name} is {value}, expected {right}"
        if len(value) != len(right):
            return f"{name} has length {len(value)}, expected {len(right)}"
        wrong = [i for i, (a, b) in enumerate(zip(value, right, strict=True)) if a != b]
        first, tally = wrong[0], f"{len(wrong)} of {len(right)} values differ"
        return f"{name}[{first}] is {value[first]}, expected {right[first]} ({tally})"
    return None


def _hex_bytes(text: str) -> list[str]:
    return [f"0x{text[i : i + 2]}" for i in range(0, len(text), 2)]
