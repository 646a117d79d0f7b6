"""Reduces a Python file to its definitions, each without what cannot change its behaviour.

Left out are comments, docstrings, layout, annotations other than those of a class's fields, a
field's `description`, the names of local variables, and the definition's own name. What remains is
the same under every version of Python that can read the file.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NAMED = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_IGNORED_FIELDS = {"annotation", "ctx", "kind", "returns", "type_comment"}


class Reference(NamedTuple):
    """A name from outside the definition, with the attributes after it: `json.loads`."""

    path: tuple[str, ...]


Token = str | Reference


@dataclass(frozen=True)
class ModuleSyntax:
    imports: dict[str, tuple[str, ...]]
    """For each imported name, the full dotted path of what it stands for."""
    statements: dict[str, list[ast.stmt]]
    """For each name that the module defines, the statements that give it its value."""

    def tokens(self, name: str) -> list[Token]:
        return [token for each in self.statements[name] for token in _tokens_of(each)]


@lru_cache(maxsize=1024)
def read_module(source: bytes) -> ModuleSyntax:
    """Parses a file. Its methods are also listed on their own, as `Class.method`."""
    tree = ast.parse(source)
    statements: dict[str, list[ast.stmt]] = defaultdict(list)
    others = []
    for statement in filter(_has_effect, tree.body):
        names = _defined_names(statement)
        for name in names:
            statements[name].append(statement)
        if not names:
            others.append(statement)
        if isinstance(statement, ast.ClassDef):
            for method in (each for each in statement.body if isinstance(each, _FUNCTIONS[:2])):
                statements[f"{statement.name}.{method.name}"].append(method)
    # A loop, or `TABLE[key] = value`, may change any name that it mentions.
    imports = dict(_imports(tree.body))
    for statement in others:
        nodes = list(ast.walk(statement))
        defined = {node.name for node in nodes if isinstance(node, _NAMED)}
        mentioned = {node.id for node in nodes if isinstance(node, ast.Name)} & statements.keys()
        for name in {*_stored_names([statement]), *defined, *mentioned}:
            statements[name].append(statement)
    in_file_order = {
        name: sorted(found, key=lambda each: each.lineno) for name, found in statements.items()
    }
    return ModuleSyntax(imports, in_file_order)


def module_tokens(source: bytes) -> list[Token]:
    """A whole file by its meaning: its imports, and each statement with what it defines."""
    tree = ast.parse(source)
    tokens: list[Token] = [ast.unparse(n) for n in ast.walk(tree) if isinstance(n, _IMPORTS)]
    for statement in filter(_has_effect, tree.body):
        tokens += [*_defined_names(statement), *_tokens_of(statement)]
    return tokens


def _defined_names(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return [statement.name]
        case ast.Assign(targets=targets):
            return list(_stored_names(targets))
        case ast.AnnAssign(target=target) | ast.AugAssign(target=target):
            return list(_stored_names([target]))
    return []


def _statements(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The statements at every depth. Expressions hold none, so they are skipped."""
    for node in nodes:
        if not isinstance(node, ast.expr):
            yield node
            yield from _statements(ast.iter_child_nodes(node))


def _imports(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each imported name and its dotted path, also of the imports inside functions."""
    for node in _statements(nodes):
        if isinstance(node, ast.ImportFrom):
            package = (node.module or "").split(".")
            yield from ((each.asname or each.name, (*package, each.name)) for each in node.names)
        elif isinstance(node, ast.Import):
            for each in node.names:
                path = tuple(each.name.split("."))
                yield (each.asname, path) if each.asname else (path[0], path[:1])


def _stored_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names that these nodes assign to in their own scope."""
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.comprehension):
            yield from _stored_names([node.iter, *node.ifs])
        elif not isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
            yield from _stored_names(ast.iter_child_nodes(node))


def _has_effect(node: object) -> bool:
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Pass():
            return False
    return not isinstance(node, _IMPORTS)


@lru_cache(maxsize=8192)
def _tokens_of(statement: ast.stmt) -> list[Token]:
    writer = _TokenWriter(statement)
    writer.write(statement, {})
    return writer.tokens


_Scope = dict[str, str]
"""The token of each parameter and local variable."""


class _TokenWriter:
    def __init__(self, definition: ast.stmt) -> None:
        self._definition = definition
        self._variables = 0
        self.tokens: list[Token] = []

    def write(self, node: object, scope: _Scope) -> None:
        if isinstance(node, list):
            for each in filter(_has_effect, node):
                self.write(each, scope)
        elif not isinstance(node, ast.AST):
            self.tokens.append(ascii(node))
        elif path := _dotted_path(node):
            is_local = path[0] in scope
            self.tokens += [scope[path[0]], *path[1:]] if is_local else [Reference(path)]
            self.tokens.append(",")
        elif isinstance(node, ast.AnnAssign) and node.value:
            self._write_node(ast.Assign([node.target], node.value), scope)
        else:
            self._write_node(node, scope)

    def _write_node(self, node: ast.AST, scope: _Scope) -> None:
        self.tokens.append(f"{type(node).__name__}(")
        if isinstance(node, _COMPREHENSIONS):
            self.write(node.generators[0].iter, scope)
            scope = scope | self._numbered(_stored_names(each.target for each in node.generators))
        for field, value in _meaningful_fields(node):
            if node is self._definition and isinstance(node, _NAMED) and field == "name":
                continue
            self.tokens.append(f"{field}=")
            if field == "body" and isinstance(node, ast.ClassDef):
                self._write_class_body(node, scope)
            elif field == "body" and isinstance(node, _FUNCTIONS):
                self.write(value, scope | self._scope_of(node))
            else:
                self.write(value, scope)
        self.tokens.append(")")

    def _write_class_body(self, node: ast.ClassDef, scope: _Scope) -> None:
        """Attributes keep their names, and their types, by which Pydantic converts values."""
        for statement in filter(_has_effect, node.body):
            match statement:
                case ast.AnnAssign(target=ast.Name(id=name)):
                    self.tokens.append(f"field {name}")
                    self.write([statement.annotation, statement.value], scope)
                case ast.Assign(targets=[ast.Name(id=name)]):
                    self.tokens.append(f"attribute {name}")
                    self.write(statement.value, scope)
                case _:
                    self.write(statement, scope)

    def _scope_of(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> _Scope:
        """Parameters keep their names, since a caller may use them."""
        body = node.body if isinstance(node.body, list) else [node.body]
        arguments = ast.iter_child_nodes(node.args)
        parameters = [each.arg for each in arguments if isinstance(each, ast.arg)]
        outer = {
            name
            for each in _statements(body)
            if isinstance(each, ast.Global | ast.Nonlocal)
            for name in each.names
        }
        variables = (name for name in _stored_names(body) if name not in {*parameters, *outer})
        return self._numbered(variables) | {name: f"parameter {name}" for name in parameters}

    def _numbered(self, names: Iterable[str]) -> _Scope:
        scope = {}
        for name in dict.fromkeys(names):
            self._variables += 1
            scope[name] = f"variable {self._variables}"
        return scope


def _meaningful_fields(node: ast.AST) -> Iterator[tuple[str, object]]:
    """Without the empty ones, since newer versions of Python add such fields."""
    for field, value in ast.iter_fields(node):
        match node, field:
            case ast.Call(func=ast.Name(id="Field")), "keywords":
                value = [each for each in value if each.arg != "description"]
            case ast.JoinedStr(), "values":
                value = [each for each in value if getattr(each, "value", None) != ""]
        if field not in _IGNORED_FIELDS and value is not None and value != []:
            yield field, value


def _dotted_path(node: ast.AST) -> tuple[str, ...] | None:
    if isinstance(node, ast.Name):
        return (node.id,)
    if isinstance(node, ast.Attribute) and (path := _dotted_path(node.value)):
        return (*path, node.attr)
    return None
