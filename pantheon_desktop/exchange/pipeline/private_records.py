"""A record that its source keeps wholly from players."""

from pantheon_desktop.exchange.pipeline.batch import IncomingRecord
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.markup.secrets import as_secret
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.values import INSIDE, SECRET_FIELDS, SECRET_ROW


def with_secret_fields(parts: Parts, keys: list[str]) -> Parts:
    return parts | {SECRET_FIELDS: ", ".join(dict.fromkeys(keys))} if keys else parts


def as_private(incoming: IncomingRecord, parts: Parts) -> Parts:
    """Hide all in a record that has a `secret_mark`, so that sharing it by itself gives only its name."""
    incoming.hidden.append(incoming.secret_mark)
    hidden = dict(parts)
    keys = [INSIDE] if parts.get("@parent") else []
    if body := parts.get("@body"):
        hidden["@body"] = as_secret(body)
    for key, field in load_sheet(incoming.sheet).fields.items():
        if parts.get(key) not in (None, []) and not field.gm_only:
            if field.type == "table":
                hidden[key] = [row | {SECRET_ROW: True} for row in parts[key]]
            else:
                keys.append(key)
    return with_secret_fields(hidden, keys)
