"""Foundry VTT's roll tables, from its earliest field names to those of version 13."""

import html
import re
from typing import Any

from pantheon_desktop.exchange.foundry.marks import REFERENCE, ROLL, reference_words, roll_words
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.texts.secrecy import report_hidden
from pantheon_desktop.exchange.tables.from_text import ParsedTable
from pantheon_desktop.exchange.tables.reader import add_table
from pantheon_desktop.markup.foreign.html import from_html
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, as_rows
from pantheon_desktop.model.values import LARGEST_NUMBER
from pantheon_desktop.rules.ranges import read_ranges, write_ranges

_REFERENCE, _ROLL = re.compile(REFERENCE), re.compile(ROLL)
_TABLE_KEYS = {"name", "description", "results", "entries"}
_RESULT_KEYS = {"name", "text", "description", "weight"}
_ENDS = re.compile(r"(-?[0-9]{1,9})(?:\.0)? (-?[0-9]{1,9})(?:\.0)?")
_BREAK = re.compile(r"</(?:p|div|li|h[1-6]|tr)>|<br ?/?>|\\n")
_TAG = re.compile(
    r"</?(?:p|div|span|section|a|b|i|u|em|strong|[ou]l|li|h[1-6r]|table|t[rdh]|tbody|thead|img|blockquote|font)"
    r"(?:\s+[\w-]+=[^<>]*)?\s*/?>"
)


def _results(table: Fields) -> Any:
    return table.get("results", table.get("entries"))


def _is_table(table: Fields) -> bool:
    """Tell a roll table from other JSON with "results" or "entries". It has dice or ranges, or else only its list."""
    if not isinstance(results := _results(table), list):
        return False
    rows = [result for result in results if isinstance(result, dict)]
    if "formula" in table or any(isinstance(row.get("range"), list) and "weight" in row for row in rows):
        return True
    return (
        bool(results)
        and "name" in table
        and table.keys() <= _TABLE_KEYS
        and all(isinstance(row.get("range"), list) or row.keys() <= _RESULT_KEYS for row in rows)
    )


def tables_in(parsed: Any) -> list[Fields]:
    """Return the roll tables in a parsed JSON file."""
    found = as_rows(parsed if isinstance(parsed, list) else [parsed])
    return [table for table in found if _is_table(table)]


def _reference(match: re.Match[str]) -> str:
    words = reference_words(match)
    return f"[[{words}]]" if "RollTable" in match[0] and match["label"] else words


def plain_text(markup: object, hidden: list[str]) -> str:
    """Convert HTML and Foundry's own marks to our text. A secret becomes a comment, and is named in `hidden`."""
    text = _REFERENCE.sub(_reference, _ROLL.sub(roll_words, markup if isinstance(markup, str) else ""))
    if "<" in text and (marked := from_html(text, inline=True)).labels:
        hidden += marked.labels
        text = marked.text
    else:
        text = html.unescape(_TAG.sub("", _BREAK.sub("\n", text)))
    return "\n".join(" ".join(line.split()) for line in text.split("\n") if line.strip())


def _row(result: Any, at: int, hidden: list[str]) -> Fields:
    result = result if isinstance(result, dict) else {"text": str(result)}
    pieces = [
        " ".join(plain_text(result.get(key), hidden).split()) for key in ("name", "text", "description")
    ]
    name = ": ".join(dict.fromkeys(filter(None, pieces))) or "Nothing"
    if (
        "RollTable"
        in f"{result.get('collection')} {result.get('documentCollection')} {result.get('documentUuid')}"
    ):
        name = f"[[{next(filter(None, pieces), name)}]]"
    ends, weight = result.get("range"), result.get("weight")
    if ends in (None, []):
        return {"name": name} | (
            {"weight": weight} if type(weight) is int and 1 < weight < LARGEST_NUMBER else {}
        )
    if not (match := _ENDS.fullmatch(" ".join(map(str, ends)) if isinstance(ends, list) else "")):
        raise UserError(f"Result {at} has the range {str(ends)[:40]}, which is not two whole numbers.")
    low, high = sorted(map(int, match.groups()))
    # Foundry rolls by the ranges, whatever the weights say.
    return {"name": name, "range": write_ranges([(low, high)])}


def read(batch: Batch, file: SourceFile, table: Fields) -> None:
    """Add one roll table to the batch."""
    hidden: list[str] = []
    rows = [_row(result, at, hidden) for at, result in enumerate(_results(table), 1)]
    name, dice = plain_text(table.get("name"), hidden), str(table.get("formula") or "").replace(" ", "")
    ends = [end for row in rows for end in read_ranges(row.get("range", "1"))[0]]
    top = max(ends, default=0)
    # A slip that a popular converter made in hundreds of tables.
    if dice.removeprefix("1") == f"d{top + 1}" and 0 not in ends:
        batch.report.add_notice(
            file.path, "note", f"It asks for {dice}, but its rows end at {top}, so it rolls d{top}."
        )
        dice = f"1d{top}"
    if not any("range" in row for row in rows):
        dice = ""
    typed = ParsedTable(name, dice, plain_text(table.get("description"), hidden), rows)
    report_hidden(batch.report, file.path, name, hidden)
    add_table(
        batch, file, batch.group("Foundry tables", "table", False), typed, str(table.get("_id") or name)
    )
