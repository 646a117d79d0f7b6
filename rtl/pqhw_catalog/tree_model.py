"""A tree's own model, which a `design.toml` names as `model = "FILE.py:NAME"`.

Loading one runs its Python, so only local commands do.
"""

import posixpath
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from types import ModuleType

from pqhw_catalog.choices import listing
from pqhw_catalog.fingerprints.user_code import user_code_digest
from pqhw_catalog.python_files import gather_python, import_from_memory
from pqhw_catalog.record import digest
from pqhw_catalog.source_paths import checked_path
from pqhw_models.model import Model
from pqhw_models.registry import MODELS, SCHEMES_BY_NAME, check_definitions
from pqhw_models.scheme import Scheme
from pqhw_models.user_code import explain_anywhere

ANY_TREE_MODEL = "tree:any"
"""Stands for every such model in a recipe's key. Its code counts as a part of its design."""
NOT_ON_A_SERVER = (
    "an upload never brings Python, and a server runs none from a tree. Use this model with"
    " `pqhw run`, `exec` or `gate --local`, or have the operator install it as a plug-in"
)

_DIGEST_LENGTH = 16
_loaded: dict[str, Model] = {}


@dataclass(frozen=True)
class TreeModel:
    model: Model
    schemes: tuple[Scheme, ...]
    """The schemes that its own files define."""
    digest: str


def is_tree_model(name: str) -> bool:
    """Whether a design's `model` names a file, and not an installed model."""
    return ":" in name or name.endswith(".py")


def model_named(name: str, model_digest: str) -> Model:
    """An installed model, or a tree's own that this process has loaded."""
    return _loaded[model_digest] if is_tree_model(name) else MODELS[name]


def load_tree_model(
    name: str, home: str, read: Callable[[str], bytes], list_files: Callable[[str], Iterable[str]]
) -> TreeModel:
    """Runs a model's files. Raises `ValueError`, which names the file and line of a fault.

    The file is looked for from the top of the tree, and then in the design's folder `home`.
    """
    file, _, variable = name.partition(":")
    if not file.endswith(".py") or not variable:
        raise ValueError("a tree's own model is written FILE.py:NAME, like mycore/model.py:MODEL")
    for path in (checked_path(file), checked_path(f"{home}/{file}")):
        folder = posixpath.dirname(path)
        if path in (beside := set(list_files(folder))):
            break
    else:
        raise ValueError(f"the tree has no file {file}")
    try:
        files = gather_python(path, beside, read)
    except SyntaxError as error:
        raise ValueError(explain_anywhere(error)) from None
    try:
        module = import_from_memory(folder, files, posixpath.basename(path))
    except (Exception, SystemExit) as error:
        raise ValueError(explain_anywhere(error)) from None
    schemes = _own_schemes(module)
    model = _model_in(module, path, variable)
    if model.schemes is None:
        model = replace(model, schemes=tuple(each.name for each in schemes))
    check_definitions([*SCHEMES_BY_NAME.values(), *schemes], [(variable, model)])
    meaning = digest(user_code_digest(files, model), posixpath.basename(path), variable)
    _loaded[meaning[:_DIGEST_LENGTH]] = model
    return TreeModel(model, schemes, meaning[:_DIGEST_LENGTH])


def _model_in(module: ModuleType, path: str, variable: str) -> Model:
    """The model of that name among a file's variables, or in its `MODELS`."""
    table = getattr(module, "MODELS", {})
    names = {**(table if isinstance(table, Mapping) else {}), **vars(module)}
    models = {name: each for name, each in names.items() if isinstance(each, Model)}
    if variable not in models:
        advice = f"; choose {listing(list(models))}" if models else ""
        raise ValueError(f"{path} has no pqhw_models.model.Model named {variable}{advice}")
    return models[variable]


def _own_schemes(module: ModuleType) -> tuple[Scheme, ...]:
    """The schemes among the variables of a model's files, without those that are installed."""
    package = module.__name__.partition(".")[0]
    modules = [
        each for name, each in list(sys.modules.items()) if name.partition(".")[0] == package
    ]
    found = {
        id(value): value
        for each in modules
        for value in vars(each).values()
        if isinstance(value, Scheme) and SCHEMES_BY_NAME.get(value.name) is not value
    }
    return tuple(found.values())
