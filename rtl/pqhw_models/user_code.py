"""Tells where in a user's model an exception arose: in a tree's own model, or in a plug-in."""

import traceback

USER_PACKAGES: set[str] = set()
"""The top-level packages that hold users' models. Whoever imports one adds it."""


def explain(error: BaseException) -> str | None:
    """The exception with its last place in a user's code, or None if it has no such place."""
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}:{error.lineno}: {kind}: {error.msg}"
    places = [
        f"{frame.f_code.co_filename}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] in USER_PACKAGES
    ]
    return f"{places[-1]}: {kind}: {error}".removesuffix(": ") if places else None


def explain_anywhere(error: BaseException) -> str:
    """As `explain`, but falls back on the line that raised it, as in an inherited method."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    return explain(error) or f"{last.filename}:{last.lineno}: {type(error).__name__}: {error}"
