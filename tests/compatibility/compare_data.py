"""Finds what is lost or changed when stored data is read back."""

import csv
import io

NOT_STORED = ("older", "caution")
"""Fields that the server works out for each answer, from the RTL, tools and wording of its day."""


def answer_of(response):
    """The body of an HTTP response as a JSON value. A CSV file becomes a list of rows."""
    assert response.status_code == 200, f"{response.url}: {response.text}"
    media = response.headers["content-type"].partition(";")[0]
    if media == "text/csv":
        return list(csv.DictReader(io.StringIO(response.text)))
    return response.json() if media == "application/json" else response.text


def data_breaks(place, old, new):
    """Yields a sentence for each value of `old` that `new` lacks. An object may gain fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{place}.{key} is gone"
            elif key not in NOT_STORED:
                yield from data_breaks(f"{place}.{key}", value, new[key])
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{place} had {len(old)} items, and has {len(new)}"
        else:
            for index, pair in enumerate(zip(old, new, strict=True)):
                yield from data_breaks(f"{place}[{index}]", *pair)
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield f"{place} was {old!r}, and is {new!r}"
