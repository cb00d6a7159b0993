"""Reading the query language of Obsidian's Dataview plugin, as far as its clauses and expressions. Nothing is run."""

import re

from msgspec import Struct

LONGEST, DEEPEST = 4000, 20
CLAUSES = ("from", "where", "sort", "limit", "group", "flatten")
_TOKEN = re.compile(
    r'"(?P<text>(?:\\.|[^"\\])*+)"|\[\[(?P<link>[^\[\]]*)\]\]|(?P<number>[0-9]++(?:\.[0-9]++)?)'
    r"|(?P<tag>#[\w/-]+)|(?P<name>[^\W\d][\w.-]*+)|(?P<sign>!=|<=|>=|\S)"
)
# From the loosest to the tightest. As in Dataview, AND binds no tighter than OR.
_LEVELS = (("and", "or", "&", "|"), ("=", "!=", "<", "<=", ">", ">="), ("+", "-", "*", "/", "%"))


class Unsupported(Exception):
    """A query that has no live list. Its message is a clause that says why."""


class Expression(Struct, frozen=True):
    """A "text", "link", "number", "tag" or "name"; or else a "call" or a "sign" with its parts."""

    kind: str
    value: str
    parts: "tuple[Expression, ...]" = ()


class Statement(Struct):
    """One query, clause by clause."""

    columns: list[tuple[Expression, str]] = []  # each with its title
    sources: list[Expression] = []
    conditions: list[Expression] = []
    order: list[tuple[Expression, bool]] = []  # each with whether it descends
    limit: int = 0


class _Parser:
    def __init__(self, text: str) -> None:
        found = _TOKEN.finditer(text)
        self._tokens = [(match.lastgroup or "", match[match.lastgroup or 0]) for match in found][::-1]
        self._depth = 0

    def _next_is(self, *words: str) -> bool:
        return (
            bool(self._tokens)
            and self._tokens[-1][0] in ("name", "sign")
            and self._tokens[-1][1].lower() in words
        )

    def _take(self, *words: str) -> str:
        return self._tokens.pop()[1].lower() if self._next_is(*words) else ""

    def _unreadable(self) -> Unsupported:
        return Unsupported(
            f"it cannot be read at “{self._tokens[-1][1][:30]}”" if self._tokens else "it ends too soon"
        )

    def _expect(self, sign: str) -> None:
        if not self._take(sign):
            raise self._unreadable()

    def _expression(self, level: int = 0) -> Expression:
        if level == len(_LEVELS):
            return self._operand()
        left, count = self._expression(level + 1), 0
        while sign := self._take(*_LEVELS[level]):
            if (count := count + 1) > 2 * DEEPEST:
                raise Unsupported("it is too long")
            left = Expression(
                "sign", {"&": "and", "|": "or"}.get(sign, sign), (left, self._expression(level + 1))
            )
        return left

    def _operand(self) -> Expression:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Unsupported("it is nested too deep")
        if sign := self._take("!", "-"):
            found = Expression("sign", sign, (self._operand(),))
        elif self._take("("):
            found = self._expression()
            self._expect(")")
        elif not self._tokens or self._tokens[-1][0] == "sign":
            raise self._unreadable()
        else:
            kind, value = self._tokens.pop()
            found = Expression(kind, re.sub(r'\\(["\\])', r"\1", value))
            if kind == "name" and self._take("("):
                parts = [] if self._next_is(")") else [self._expression()]
                while self._take(","):
                    parts.append(self._expression())
                self._expect(")")
                found = Expression("call", value.lower(), tuple(parts))
        if self._take("["):
            found = Expression("sign", "[", (found, self._expression()))
            self._expect("]")
        self._depth -= 1
        return found

    def statement(self) -> Statement:
        if not self._take("table", "list"):
            raise Unsupported("it is neither a TABLE nor a LIST")
        if self._take("without"):
            self._expect("id")
        found = Statement()
        while self._tokens and not self._next_is(*CLAUSES):
            found.columns.append((self._expression(), self._operand().value if self._take("as") else ""))
            if not self._take(","):
                break
        while clause := self._take(*CLAUSES):
            if clause in ("group", "flatten"):
                raise Unsupported(f"it uses {'GROUP BY' if clause == 'group' else 'FLATTEN'}")
            if found.limit:
                raise Unsupported("it goes on after its LIMIT")
            if clause == "limit":
                if not re.fullmatch("[1-9][0-9]{0,8}", number := self._operand().value):
                    raise Unsupported("its LIMIT is no number")
                found.limit = int(number)
            elif clause == "sort":
                found.order[:0] = self._order()
            else:
                (found.sources if clause == "from" else found.conditions).append(self._expression())
        if self._tokens:
            raise self._unreadable()
        return found

    def _order(self) -> list[tuple[Expression, bool]]:
        keys: list[tuple[Expression, bool]] = []
        while not keys or self._take(","):
            key = self._expression()
            keys.append((key, self._take("asc", "ascending", "desc", "descending").startswith("d")))
        return keys


def parse_statement(text: str) -> Statement:
    """Read a query, or raise `Unsupported`."""
    if len(text) > LONGEST:
        raise Unsupported("it is too long")
    return _Parser(text).statement()
