"""The digest of a user's model: a tree's own, or a plug-in.

Such code may reach its definitions in ways that cannot be followed by name. So every statement of
its files counts, each by its meaning, and so does all that they import from pqhw.
"""

import ast
import sys
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from pqhw_catalog.fingerprints.code import code_digest, imported_code_digest
from pqhw_catalog.fingerprints.syntax import module_tokens
from pqhw_catalog.record import digest, digest_bytes
from pqhw_models.model import Model

_OUR_MODELS = "pqhw_models."


def user_code_digest(files: Mapping[str, bytes], model: Model) -> str:
    """The digest of a model's Python and data files, by path, and of our code that they use."""
    own = {path: _file_digest(path, data) for path, data in files.items()}
    imports = {
        name
        for path, data in files.items()
        if path.endswith(".py")
        for name in _imported_names(data)
        if name.startswith(("pqhw_models", "pqhw_catalog"))
    }
    ours = [kind for kind in model.operations if kind.__module__.startswith(_OUR_MODELS)]
    return digest(own, imported_code_digest(sorted(imports)), code_digest([Model.offered, *ours]))


def package_files(package: str) -> dict[str, bytes]:
    """The files of an imported top-level package or module, as they are on disk now."""
    module = sys.modules[package]
    if not hasattr(module, "__path__"):
        file = Path(module.__file__ or "")
        return {file.name: file.read_bytes()}
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for folder in module.__path__
        for path in Path(folder).rglob("[!.]*")
        if path.is_file() and path.parent.name != "__pycache__"
    }


@lru_cache(maxsize=1024)
def _file_digest(path: str, data: bytes) -> str:
    if not path.endswith(".py") or not _parses(data):
        return digest_bytes(data)
    return digest(module_tokens(data))


@lru_cache(maxsize=1024)
def _imported_names(source: bytes) -> tuple[str, ...]:
    return tuple(_absolute_imports(ast.parse(source))) if _parses(source) else ()


def _absolute_imports(tree: ast.AST) -> Iterator[str]:
    """The dotted name of each module or definition that is imported."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{each.name}".removesuffix(".*") for each in node.names)


def _parses(source: bytes) -> bool:
    """A plug-in may hold a file that it never imports, and that this Python cannot read."""
    try:
        ast.parse(source)
    except SyntaxError:
        return False
    return True
