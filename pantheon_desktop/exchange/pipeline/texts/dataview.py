"""Dataview's TABLE and LIST queries as live lists. The code itself stays, folded, for an export to give back."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.exchange.pipeline.texts import plugin_code
from pantheon_desktop.exchange.pipeline.texts.dataview_syntax import Expression, Unsupported, parse_statement
from pantheon_desktop.markup.links import parse_link
from pantheon_desktop.markup.live import list_source
from pantheon_desktop.markup.mentions import flattened
from pantheon_desktop.markup.plugins import LIVE_LIST, OPENING, PLUGIN_CODE
from pantheon_desktop.markup.query import (
    COMPARISONS,
    Condition,
    Group,
    Not,
    Query,
    QueryColumn,
    QueryError,
    SortKey,
    Term,
    This,
    Value,
    parse_query,
    write_query,
)
from pantheon_desktop.markup.secrets import as_secret, covers, secret_spans
from pantheon_desktop.model.field_words import FIELD_WORDS
from pantheon_desktop.model.text import shortened, spaced

# A fence ends with its callout, closed or not.
_FOUND = re.compile(
    r"(?m)^[ \t]*+(?P<quoted>>)?[> \t]*+(?:(?:\[![^\]\n]*\][+-]?|(?<=[> ])#{1,6} )(?P<title>.*)"
    r"|(?:```|~~~)[`~]*+ *+dataview(?P<script>js)?[ \t]*\n"
    r"(?P<query>(?:(?![> \t]*+(?:```|~~~|\[!|#{1,6} |---))(?(quoted)(?![ \t]*\n)).*\n)*+)"
    r"|(?P<other>(?:```|~~~)[`~]*+ *+\w.*\n(?:(?![> \t]*+(?:```|~~~|\[!))(?(quoted)(?![ \t]*\n)).*\n)*+))"
)
_MARGIN = re.compile(r"(?m)^[> \t]*+(?://.*)?")
_FILE_FIELDS = {
    "link": "name",
    "name": "name",
    "tags": "tag",
    "etags": "tag",
    "aliases": "aliases",
    "folder": "folder",
    "outlinks": "links",
    "inlinks": "linkedfrom",
}
_CONTAINS = {"contains": "~", "econtains": "=", "icontains": ":", "containsword": ":"}
_AS_IT_IS = ("join", "link", "string", "list", "flat", "unique", "embed", "date", "number")
_PICTURES = FIELD_WORDS["portrait"].split()


class Revived(Struct, frozen=True):
    """What became of one query."""

    query: Query | None
    remark: str = ""  # why there is none, or what it lacks


def _field(expression: Expression) -> str:
    """Return the field that an expression only shows, however it dresses it up."""
    kind, value, parts = expression.kind, expression.value, expression.parts
    if kind == "name" and value.startswith("file.") and value[5:] in _FILE_FIELDS:
        return _FILE_FIELDS[value[5:]]
    if kind == "name" and "." not in value:
        return "tag" if value.lower() == "tags" else value
    if kind == "call" and value in _AS_IT_IS and parts:
        return _field(parts[0])
    if kind == "sign" and value == "[" and parts[1] == Expression("number", "0"):
        return f"{_field(parts[0])}.first"
    if kind == "sign" and value == "+" and len(shown := [p for p in parts if not _is_markup(p)]) == 1:
        return _field(shown[0])
    raise Unsupported(f"it uses {value}()" if kind == "call" else f"it uses “{value}”")


def _is_markup(expression: Expression) -> bool:
    return expression.kind == "text" and bool(re.fullmatch(r"(?:<[^<>]*>|[\s*_])*", expression.value))


def _value(expression: Expression) -> Value:
    kind, value, parts = expression.kind, expression.value, expression.parts
    if kind in ("text", "number"):
        return value
    if kind == "link":
        return parse_link(value) if value.strip("# ") else This()
    if kind == "name" and value in ("null", "true", "false"):
        return "" if value == "null" else value
    if kind == "name" and value.startswith("this."):
        field = _field(Expression("name", value[5:]))
        return This("" if field == "name" else field)
    if kind == "call" and value == "link" and parts:
        target = _value(parts[0])
        return parse_link(re.sub(r"[\[\]]", "", target)) if isinstance(target, str) else target
    if kind == "sign" and value == "-" and not parts[1:] and parts[0].kind == "number":
        return f"-{parts[0].value}"
    raise Unsupported(f"it compares with {value}()" if kind == "call" else f"it compares with “{value}”")


def _combined(expression: Expression, terms: list[Term]) -> Term:
    if not terms[1:]:
        return terms[0].term if isinstance(terms[0], Not) else Not(terms[0])
    either = expression.value == "or"
    inner = (term.terms if isinstance(term, Group) and term.either == either else (term,) for term in terms)
    return Group(tuple(term for own in inner for term in own), either)


def _is_logic(expression: Expression) -> bool:
    is_negation = expression.value in ("!", "-") and len(expression.parts) == 1
    return expression.kind == "sign" and (is_negation or expression.value in ("and", "or"))


def _condition(expression: Expression) -> Term:
    kind, sign, parts = expression.kind, expression.value, expression.parts
    if _is_logic(expression):
        return _combined(expression, [*map(_condition, parts)])
    if kind == "call" and sign in _CONTAINS and len(parts) == 2:
        is_folded = parts[0].kind == "call" and parts[0].value == "lower" and parts[0].parts
        field, value = _field(parts[0].parts[0] if is_folded else parts[0]), _value(parts[1])
        if sign == "contains" and parts[1] == Expression(
            "name", "this.file.name"
        ):  # any name that holds this one
            return Condition(field, "~", (This("name"),))
        return Condition(
            field, _CONTAINS[sign] if isinstance(value, str) and not is_folded else ":", (value,)
        )
    if kind == "sign" and sign in ("=", "!=", *COMPARISONS):
        test = Condition(_field(parts[0]), sign.lstrip("!"), (_value(parts[1]),))
        return Not(test) if sign == "!=" else test
    return Condition("has", ":", (_field(expression),))


def _source(expression: Expression, is_about_this: bool) -> Term:
    kind, value, parts = expression.kind, expression.value, expression.parts
    if _is_logic(expression):
        return _combined(expression, [_source(part, is_about_this and len(parts) == 2) for part in parts])
    if kind == "text":
        # A record that is made here lies in no folder, and must still appear on the page that it names.
        return Condition("folder", ":", (value, "") if is_about_this else (value,))
    if kind == "tag":
        return Condition("tag", ":", (value[1:],))
    if kind == "call" and value == "outgoing" and parts:
        return Condition("linkedfrom", ":", (_value(parts[0]),))
    return Condition("links", ":", (_value(expression),))


def _is_about_this(term: Term) -> bool:
    return isinstance(term, Condition) and any(isinstance(value, This) for value in term.values)


def _apart(terms: Iterator[Term]) -> list[Term]:
    return [
        one
        for term in terms
        for one in (term.terms if isinstance(term, Group) and not term.either else (term,))
    ]


def _revive(text: str) -> Revived:
    statement, columns, lacking = parse_statement(text), [], []
    tests = _apart(map(_condition, statement.conditions))
    narrowing = (source for source in statement.sources if source != Expression("text", ""))
    sources = _apart(_source(source, any(map(_is_about_this, tests))) for source in narrowing)
    for shown, title in statement.columns:
        try:
            if (field := _field(shown)).lower() not in _PICTURES:
                is_usual = title in (field, field.capitalize())
                columns.append(QueryColumn(field, "" if is_usual else spaced(title)))
        except Unsupported as why:
            lacking.append(f"lacks the column “{title or shown.value}”, since {why}")
    order = tuple(SortKey(_field(key), descends) for key, descends in statement.order)
    if order[-1:] == (SortKey("name"),):  # Ties go by name anyway.
        order = order[:-1]
    if columns[:1] == [QueryColumn("name")]:
        del columns[0]
    query = Query((*tests, *sources), order, statement.limit, tuple(columns))
    if not LIVE_LIST.fullmatch(list_source(written := write_query(query))):
        raise Unsupported("it holds %%")
    parse_query(written)
    return Revived(query, ", and ".join(lacking))


@lru_cache(maxsize=1024)  # Notes made from one template have the same queries.
def revive(text: str) -> Revived:
    """Translate the text between a query's fences."""
    try:
        return _revive(" ".join(_MARGIN.sub("", text).split()))
    except Unsupported as why:
        return Revived(None, str(why))
    except QueryError:
        return Revived(None, "it asks for more than a live list can")


@lru_cache(maxsize=1024)
def queries_in(code: str) -> tuple[tuple[int, str, Revived], ...]:
    """Find the queries in plugin code, each with its place and the title of its callout."""
    found, title = [], ""
    for match in _FOUND.finditer(code):
        if match["other"]:  # In another plugin's code, # starts a comment and not a title.
            continue
        if match["query"] is None:
            title = (
                flattened(re.sub("<[^<>]*>", "", plugin_code.INLINE.sub("", match["title"][:200]))) or title
            )
            continue
        revived = Revived(None, "it is JavaScript") if match["script"] else revive(match["query"])
        name = title or (
            "" if revived.query else shortened(" ".join(_MARGIN.sub("", match["query"]).split()), 50)
        )
        found.append((match.start("query") - 1, name, revived))
        title = ""
    return tuple(found)


@lru_cache(maxsize=1024)
def live_lists(code: str) -> str:
    """Return the lines of the live lists for some plugin code. A query in a secret gives a secret list."""
    secrets = secret_spans(code)
    lines = (
        (covers(secrets, at), list_source(write_query(replace(revived.query, heading=title))))
        for at, title, revived in queries_in(code)
        if revived.query is not None
    )
    runs = (
        (is_secret, "\n".join(line for _, line in run)) for is_secret, run in groupby(lines, itemgetter(0))
    )
    return "\n\n".join(as_secret(text) if is_secret else text for is_secret, text in runs)


def remarks_on(text: str) -> Iterator[str]:
    """Yield a sentence for each query in an imported text that is not wholly a live list."""
    for fold in PLUGIN_CODE.finditer(text) if "dataview" in text else ():
        for _, name, revived in queries_in(fold[0][len(OPENING) + 1 : -2]) if "dataview" in fold[0] else ():
            called = f" “{name}”" if name else ""
            if revived.query is None:
                yield f"The Dataview query{called} stays as folded code, since {revived.remark}."
            elif revived.remark:
                yield f"The live list{called} {revived.remark}."
