"""Values that fit a JSON schema: the smallest, and one for each place where a string or number can stand."""

from functools import partial

from pydantic import TypeAdapter

from greenlight.core.ids import ClientId, new_id

CHOSEN_BY_THE_CLIENT = TypeAdapter(ClientId).json_schema()["pattern"]


class Samples:
    """`known` gives values, or functions that make them, by field. A plural takes a list of its singular's."""

    def __init__(self, document, known):
        self.document, self.known = document, known

    def smallest(self, schema, name=""):
        schema = self._branches(schema)[0]
        if "const" in schema:
            return schema["const"]
        if schema.get("pattern") == CHOSEN_BY_THE_CLIENT:
            return new_id()
        if callable(self.known.get(name)):
            return self.known[name]()
        if name in self.known and ("enum" not in schema or self.known[name] in schema["enum"]):
            return self.known[name]
        if "enum" in schema:
            return schema["enum"][0]
        match schema.get("type"):
            case "object":
                return {each: self.smallest(schema["properties"][each], each) for each in schema.get("required", [])}
            case "array":
                return [self.smallest(schema["items"], name.removesuffix("s"))]
            case "integer" | "number":
                return schema.get("minimum", 1)
            case "boolean":
                return True
        return "mine"

    def places(self, schema, types=("string",), path=()):
        """Each as its path, its schema, and a function that makes the smallest whole around a value."""
        for branch in self._branches(schema):
            if branch.get("type") in types and not branch.keys() & {"enum", "const", "contentMediaType"}:
                yield path, branch, lambda value: value
            for name, field in branch.get("properties", {}).items():
                yield from self._within(field, types, (*path, name), partial(self._with_field, branch, name))
            if isinstance(items := branch.get("items"), dict):
                yield from self._within(items, types, path, lambda value: [value])
            if isinstance(values := branch.get("additionalProperties"), dict):
                yield from self._within(values, types, (*path, "*"), lambda value: {"title": value})

    def _with_field(self, schema, name, value):
        return self.smallest(schema) | {name: value}

    def _within(self, schema, types, path, wrap):
        for found, leaf, make in self.places(schema, types, path):
            yield found, leaf, lambda value, make=make: wrap(make(value))

    def _branches(self, schema):
        if "$ref" in schema:
            found = self.document
            for step in schema["$ref"].split("/")[1:]:
                found = found[step]
            return self._branches(found)
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return [branch for each in choices for branch in self._branches(each)]
        return [schema]
