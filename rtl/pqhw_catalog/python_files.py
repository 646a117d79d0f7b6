"""Gathers the files of a tree's own model, and imports them from memory.

So what is hashed is what runs, a gate's two trees can each have a `model.py`, and nothing is
written into the user's tree.
"""

import ast
import atexit
import builtins
import posixpath
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from pqhw_catalog.record import digest, digest_bytes
from pqhw_catalog.source_paths import last_part
from pqhw_models.user_code import USER_PACKAGES


def gather_python(
    first: str, paths: Iterable[str], read: Callable[[str], bytes]
) -> dict[str, bytes]:
    """The file `first`, and the files in and below its folder that it imports or names.

    They are keyed by their paths from that folder. Raises `SyntaxError`.
    """
    folder = posixpath.join(posixpath.dirname(first), "")
    present = {path.removeprefix(folder) for path in paths if path.startswith(folder)}
    files: dict[str, bytes] = {}
    wanted = [first.removeprefix(folder), "__init__.py"]
    for path in wanted:
        if path in files or path not in present:
            continue
        files[path] = read(folder + path)
        if path.endswith(".py"):
            nodes = list(ast.walk(ast.parse(files[path], folder + path)))
            wanted += (each for node in nodes for each in _imported_paths(node, path))
            wanted += sorted(_named_data(nodes, present))
    return files


def _imported_paths(node: ast.AST, importer: str) -> Iterator[str]:
    """Each path that an import statement could mean, with those of the packages above it."""
    if isinstance(node, ast.Import):
        modules = [each.name.split(".") for each in node.names]
    elif isinstance(node, ast.ImportFrom):
        start = importer.split("/")[: -node.level] if node.level else []
        package = node.module.split(".") if node.module else []
        modules = [[*start, *package, each.name] for each in node.names]
    else:
        return
    for parts in modules:
        for length in range(1, len(parts) + 1):
            stem = "/".join(parts[:length])
            yield from (f"{stem}.py", f"{stem}/__init__.py")


def _named_data(nodes: Iterable[ast.AST], present: Iterable[str]) -> set[str]:
    """The files whose names the code has as strings."""
    constants = (node.value for node in nodes if isinstance(node, ast.Constant))
    names = {last_part(each) for each in constants if isinstance(each, str)}
    return {path for path in present if last_part(path) in names and not path.endswith(".py")}


def import_from_memory(folder: str, files: Mapping[str, bytes], first: str) -> ModuleType:
    """Imports the file `first`, in a package of these files alone. Tracebacks show `folder`."""
    contents = {path: digest_bytes(data) for path, data in files.items()}
    package = f"pqhw_tree_{digest(folder, contents)[:16]}"
    if package not in USER_PACKAGES:
        USER_PACKAGES.add(package)
        sys.meta_path.insert(0, _Importer(package, folder, files))
    return import_module(f"{package}.{first.removesuffix('.py')}")


class _Importer(MetaPathFinder, Loader):
    def __init__(self, package: str, folder: str, files: Mapping[str, bytes]) -> None:
        self._package = package
        self._folder = folder
        self._files = files
        self._copy = _temporary_copy(files)

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, *inner = fullname.split(".")
        if package != self._package:
            return None
        stem = "/".join(inner)
        if f"{stem}.py" in self._files:
            return ModuleSpec(fullname, self, loader_state=f"{stem}.py")
        prefix = posixpath.join(stem, "")
        if any(each.startswith(prefix) and each.endswith(".py") for each in self._files):
            return ModuleSpec(fullname, self, loader_state=f"{prefix}__init__.py", is_package=True)
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        path = module.__spec__.loader_state
        module.__file__ = str(self._copy / path)
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        code = compile(self._files.get(path, b""), posixpath.join(self._folder, path), "exec")
        exec(code, vars(module))

    def _import(
        self,
        name: str,
        global_names: Mapping[str, object] | None = None,
        local_names: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        """As `__import__`, but `import helper` finds the model's own `helper.py` first."""
        own = f"{self._package}.{name.partition('.')[0]}"
        if level or not self.find_spec(own, None):
            return __import__(name, global_names, local_names, fromlist, level)
        module = __import__(f"{self._package}.{name}", global_names, local_names, fromlist)
        return module if fromlist else sys.modules[own]


def _temporary_copy(files: Mapping[str, bytes]) -> Path:
    """A folder for `__file__`, so that a model finds the data that was hashed, and no other."""
    folder = Path(tempfile.mkdtemp(prefix="pqhw-model-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return folder
