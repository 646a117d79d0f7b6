"""Finds what a client of one OpenAPI document would miss in a later one."""

from dataclasses import dataclass

_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")


def api_breaks(old, new):
    """Yields a sentence for each break. Additions are no breaks, nor are schemas' names."""
    requests, answers = _Schemas(old, new, is_request=True), _Schemas(old, new, is_request=False)
    for path, operations in old["paths"].items():
        for method, before in operations.items():
            route = f"{method.upper()} {path}"
            after = new["paths"].get(path, {}).get(method)
            if after is None:
                yield f"{route} is gone"
                continue
            yield from requests.breaks(f"{route}: parameter ", *map(_parameters, (before, after)))
            bodies = before.get("requestBody", {}), after.get("requestBody", {})
            if bodies[1].get("required") and not bodies[0].get("required"):
                yield f"{route}: a body is newly required"
            yield from requests.content_breaks(f"{route}: body", *bodies)
            for status, answer in before["responses"].items():
                place = f"{route}: answer {status}"
                if status in after["responses"]:
                    yield from answers.content_breaks(place, answer, after["responses"][status])
                else:
                    yield f"{place} is gone"


def _parameters(operation):
    """An operation's parameters as the schema of one object."""
    parameters = operation.get("parameters", [])
    return {
        "type": "object",
        "properties": {each["name"]: each.get("schema", {}) for each in parameters},
        "required": [each["name"] for each in parameters if each.get("required")],
    }


@dataclass(frozen=True)
class _Schemas:
    """Compares the schemas of two documents, either for requests or for answers."""

    old: dict
    new: dict
    is_request: bool

    def content_breaks(self, place, before, after):
        for media, content in before.get("content", {}).items():
            if media in after.get("content", {}):
                schemas = content.get("schema", {}), after["content"][media].get("schema", {})
                yield from self.breaks(f"{place} ", *schemas)
            else:
                yield f"{place} as {media} is gone"

    def breaks(self, place, before, after, parents=()):
        """Each alternative of the old schema must have a match among those of the new one."""
        if "$ref" in before:
            if before["$ref"] in parents:  # A schema that contains itself.
                return
            parents = (*parents, before["$ref"])
        name = place.rstrip(". ")
        if self.is_request and before.get("default") not in (None, after.get("default")):
            yield f"{name} no longer defaults to {before['default']!r}"
        offered = _alternatives(self.new, after)
        for wanted in _alternatives(self.old, before):
            candidates = [each for each in offered if _has_type(each, wanted.get("type"))]
            if candidates:
                found = [list(self._narrowings(place, wanted, c, parents)) for c in candidates]
                yield from min(found, key=len)
            elif self.is_request or "type" in wanted:
                yield f"{name} can no longer be {wanted.get('type', 'of any type')}"

    def _narrowings(self, place, before, after, parents):
        name = place.rstrip(". ")
        if "enum" in after:
            for value in before.get("enum", []):
                if value not in after["enum"]:
                    yield f"{name} has lost the value {value!r}"
        if self.is_request:
            yield from _new_limits(name, before, after)
        for field, schema in before.get("properties", {}).items():
            if field in after.get("properties", {}):
                kept = after["properties"][field]
                yield from self.breaks(f"{place}{field}.", schema, kept, parents)
            else:
                yield f"{place}{field} is gone"
        required, now_required = set(before.get("required", ())), set(after.get("required", ()))
        if self.is_request:
            for field in sorted(now_required - required):
                yield f"{place}{field} is newly required"
        else:
            for field in sorted((required - now_required) & set(after.get("properties", ()))):
                yield f"{place}{field} may be left out"
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(before.get(key), dict) and isinstance(after.get(key), dict):
                yield from self.breaks(f"{place}*.", before[key], after[key], parents)


def _new_limits(name, before, after):
    if "enum" in after and "enum" not in before:
        yield f"{name} is newly limited to {after['enum']}"
    for bounds, stricter in ((_UPPER_BOUNDS, min), (_LOWER_BOUNDS, max)):
        for key in bounds:
            if key in after and (
                key not in before or stricter(before[key], after[key]) != before[key]
            ):
                yield f"{name} has a stricter {key}, {after[key]}"


def _alternatives(document, schema):
    """A schema as a list of schemas with one type each, and no reference or union."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return _alternatives(document, document["components"]["schemas"][name])
    if union := schema.get("anyOf") or schema.get("oneOf"):
        return [each for member in union for each in _alternatives(document, member)]
    if "const" in schema:
        schema = schema | {"enum": [schema["const"]]}
    if isinstance(schema.get("type"), list):
        return [schema | {"type": kind} for kind in schema["type"]]
    return [schema]


def _has_type(schema, kind):
    return schema.get("type", kind) == kind or (schema["type"], kind) == ("number", "integer")
