"""Reads the results that a gate takes from a file as its base."""

from pydantic import ValidationError

from pqhw_catalog.choices import ConfigError
from pqhw_catalog.result import Result

_NOT_RESULTS = "it must be the JSON of `pqhw gate`, `pqhw run`, `pqhw submit` or `pqhw results`"


def saved_results(document: object) -> list[Result]:
    """Every result in a saved JSON document. Raises `ConfigError` if there is none."""
    try:
        results = [Result.model_validate(each, extra="ignore") for each in _candidates(document)]
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise ConfigError("base", f"the base has a result with a bad {place}") from None
    if not results:
        raise ConfigError("base", f"the base holds no result; {_NOT_RESULTS}")
    return results


def _candidates(document: object) -> list[object]:
    if isinstance(document, list):
        return [each for item in document for each in _candidates(item)]
    if not isinstance(document, dict):
        return []
    if "fingerprints" in document:
        return [document]
    return _candidates([document.get(key) for key in ("result", "results", "checks", "items")])
