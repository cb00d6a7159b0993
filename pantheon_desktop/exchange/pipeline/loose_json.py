"""Another program's JSON, in which any value may be missing or of another type than its last version gave it."""

import json
import math
from typing import Any

import msgspec

from pantheon_desktop.exchange.pipeline.files.source import check_depth
from pantheon_desktop.model.errors import UserError


def parse_json(text: str, first_line: int = 1) -> Any:
    """Parse JSON that starts on this line of its file, or raise UserError."""
    try:
        # Hand-made tables have raw tabs in their texts. NaN and Infinity are refused, as they are no int.
        parsed = json.loads(text, strict=False, parse_constant=int)
        msgspec.json.encode(parsed if "\\ud" in text or "\\uD" in text else None)
    except json.JSONDecodeError as error:
        raise UserError(
            f"It is not valid JSON, at line {first_line + error.lineno - 1}, column {error.colno}: {error.msg}."
        ) from error
    except (RecursionError, ValueError) as error:
        raise UserError(
            "It is nested too deeply, or holds a number or character that cannot be read."
        ) from error
    check_depth(parsed)
    return parsed


class JsonObject:
    """An object whose values are read as the type that is wanted, or else as empty."""

    def __init__(self, value: object) -> None:
        self.values: dict[str, Any] = value if isinstance(value, dict) else {}

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def text(self, key: str) -> str:
        value = self.values.get(key)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return str(value) if type(value) in (str, int, float) else ""

    def line(self, key: str) -> str:
        return " ".join(self.text(key).split())

    def number(self, key: str) -> float | None:
        try:
            number = float(self.text(key))
        except ValueError:
            return None
        return number if math.isfinite(number) else None

    def flag(self, key: str) -> bool:
        """Tell whether it is set. Anything but a clear no counts, since most flags here keep a secret."""
        return (self.text(key) or str(self.values.get(key))).lower() not in ("none", "false", "0", "")

    def object(self, key: str) -> "JsonObject":
        return JsonObject(self.values.get(key))

    def objects(self, *keys: str, order: str = "") -> "list[JsonObject]":
        """Return the objects listed under the first of the keys that has any, sorted by their number `order`."""
        value = next(filter(None, map(self.values.get, keys)), None)
        items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        found = [JsonObject(item) for item in items if isinstance(item, dict)]
        return sorted(found, key=lambda item: item.number(order) or 0) if order else found
