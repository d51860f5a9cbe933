"""Tool arguments: the flat schema that a model is shown, and a forgiving reading of what it sends."""

import json
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from greenlight.core.errors import Problem

Model = TypeVar("Model", bound=BaseModel)

# Bounds and patterns cost input and break servers that compile a grammar. Validation still reports them.
_SHOWN = ("type", "description", "enum", "required")


@cache
def schema(model: type[BaseModel], *, in_full: bool = False) -> dict[str, Any]:
    """Without references or unions, which several providers mishandle. A part marked `repeated` is only named."""
    whole = model.model_json_schema()

    def flatten(part: dict[str, Any]) -> dict[str, Any]:
        part = part.get("anyOf", [{}])[0] | part
        if "$ref" in part:
            part = whole["$defs"][part["$ref"].rpartition("/")[2]] | {"description": None} | part
        flat = {key: part[key] for key in _SHOWN if part.get(key)}
        if "properties" in part and (in_full or not part.get("repeated")):
            flat["properties"] = {name: flatten(each) for name, each in part["properties"].items()}
        if "items" in part:
            flat["items"] = flatten(part["items"])
        return flat

    return flatten(whole | {"description": None})


def parse(model: type[Model], text: str) -> Model:
    try:
        return model.model_validate_json(json.dumps(_tidy(json.loads(text or "{}"), schema(model, in_full=True))))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:8])
        raise Problem("; ".join(faults)) from None
    except (ValueError, RecursionError) as error:
        raise Problem(f"The arguments are not valid JSON: {error}") from None


def _tidy(value: Any, shape: dict[str, Any]) -> Any:
    """Models send null for what they mean to leave out, and a list or an object as a string of JSON."""
    if isinstance(value, str) and shape.get("type") in ("array", "object") and value.lstrip().startswith(("[", "{")):
        value = json.loads(value)
    if isinstance(value, dict):
        known = shape.get("properties", {})
        return {name: _tidy(each, known.get(name, {})) for name, each in value.items() if each not in (None, "null")}
    if isinstance(value, list):
        return [_tidy(each, shape.get("items", {})) for each in value]
    return value
