"""The one query language, for search, a table's filter and live lists: reading it, and writing it back."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.markup.links import WIKILINK, Link, parse_link
from pantheon_desktop.model.errors import UserError

LONGEST_QUERY, MOST_CONDITIONS, DEEPEST_GROUP = 4000, 60, 10
COMPARISONS = ("<", "<=", ">", ">=")
OPTIONS = ("sort", "limit", "show", "heading")
_QUOTES = '"“”'
_NAME = r"[^\W\d_][\w.-]*+"
_QUOTED = rf"[{_QUOTES}]((?:\\.|[^{_QUOTES}\\])*+)[{_QUOTES}]"
_OPERATOR = r"!=|<=|>=|[:=~<>]"
_KEY = re.compile(rf"(?:({_NAME})|{_QUOTED})({_OPERATOR})")
_SPACED_KEY = re.compile(rf"({_NAME}) ++(<=|>=|[<>]) *+(?=-?[0-9])")
_QUOTED_COMPARISON = re.compile(rf"[{_QUOTES}]({_NAME})(<=|>=|[<>])(-?[0-9]++)[{_QUOTES}]")
_PHRASE = re.compile(rf"[{_QUOTES}]([^{_QUOTES}]*+)([{_QUOTES}]?)")
_QUOTED_VALUE = re.compile(rf"[{_QUOTES}]((?:\\.?|[^{_QUOTES}\\])*+)([{_QUOTES}]?)")
_NEGATION = re.compile(rf"-(?=[^\W\d_]|[({_QUOTES}])")
_THIS = re.compile(rf"this(?:\.({_NAME}))?", re.IGNORECASE)
_ITEM = re.compile(rf"(-?)(?:({_NAME})|{_QUOTED})(?:=(?:{_QUOTED}|([^\s,]++)))?")
_BARE = re.compile(r"[\w#/.+-]+")
_SPACE, _WORD, _VALUE = re.compile(r"\s*"), re.compile(r"\S*"), re.compile(r"[^\s|]*")


class QueryError(UserError):
    """A query that cannot be run. `at` is where in its text the fault lies."""

    def __init__(self, problem: str, text: str, at: int) -> None:
        near = "".join(text[at : at + 30].split()[:1])
        super().__init__(f"At character {at + 1}{f', “{near}”' if near else ''}: {problem}")
        self.at = at


class This(Struct, frozen=True):
    """The record that holds the list, or the value of one of its fields."""

    field: str = ""


Value = str | Link | This  # The empty text stands for no value.


class Words(Struct, frozen=True):
    """A word or a phrase to look for. Unless it is `closed` by a quotation mark, its end may be only a beginning."""

    text: str
    closed: bool = False


class Condition(Struct, frozen=True):
    """A test of one field. It passes if any of the values does."""

    field: str
    operator: str
    values: tuple[Value, ...]


class Not(Struct, frozen=True):
    term: "Term"


class Group(Struct, frozen=True):
    """Terms that must all hold, or with `either`, one of which must."""

    terms: "tuple[Term, ...]"
    either: bool = False


Term = Words | Condition | Not | Group


class SortKey(Struct, frozen=True):
    field: str
    descending: bool = False


class QueryColumn(Struct, frozen=True):
    field: str
    label: str = ""


class Query(Struct, frozen=True):
    """Which records, in what order, and what to show of them."""

    terms: tuple[Term, ...] = ()
    order: tuple[SortKey, ...] = ()
    limit: int = 0
    columns: tuple[QueryColumn, ...] = ()
    heading: str = ""

    def leaves(self) -> Iterator[Words | Condition]:
        """Yield every word and condition, however deep it lies."""
        waiting = list(self.terms)
        while waiting:
            if isinstance(term := waiting.pop(), Words | Condition):
                yield term
            else:
                waiting += term.terms if isinstance(term, Group) else [term.term]

    def with_links(self, change: Callable[[Link], Link]) -> "Query":
        """Return the query with each link among its values changed."""

        def changed(term: Term) -> Term:
            match term:
                case Condition(values=values):
                    return replace(
                        term, values=tuple(change(v) if isinstance(v, Link) else v for v in values)
                    )
                case Not(inner):
                    return Not(changed(inner))
                case Group(terms, either):
                    return Group(tuple(map(changed, terms)), either)
            return term

        return replace(self, terms=tuple(map(changed, self.terms)))


def _unescaped(quoted: str) -> str:
    return re.sub(r"\\(.)", r"\1", quoted)


class QueryParser:
    """Reads one query. `NAME:VALUE` is plain words unless `is_field` knows the name."""

    def __init__(self, text: str, is_field: Callable[[str], bool] = lambda _: True) -> None:
        self.text = text[:LONGEST_QUERY].encode(errors="replace").decode().replace("\0", " ")
        self.places: dict[Condition, int] = {}
        self.unknown: list[tuple[str, int]] = []  # each name that was no field, and its place
        self._is_field, self._at, self._depth, self._is_plain = is_field, 0, 0, True
        self._order: tuple[SortKey, ...] = ()
        self._columns: tuple[QueryColumn, ...] = ()
        self._limit, self._heading = 0, ""
        # What would be a fault among conditions is only punctuation among plain words.
        self._doubts = [("it is too long.", LONGEST_QUERY)] if len(text) > LONGEST_QUERY else []

    def error(self, problem: str, at: int) -> QueryError:
        return QueryError(problem, self.text, at)

    def parse(self) -> Query:
        terms = self._terms()
        if self._doubts and not self._is_plain:
            raise self.error(*self._doubts[0])
        return Query(terms, self._order, self._limit, self._columns, self._heading)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self._at):
            self._at = match.end()
        return match

    def _bare(self, pattern: re.Pattern[str]) -> str:
        """Take a run of characters, less the brackets at its end that close groups."""
        run = match[0] if (match := pattern.match(self.text, self._at)) else ""
        run = run[: max(len(run.rstrip(")")), len(run) - self._depth)]
        self._at += len(run)
        return run

    def _terms(self) -> tuple[Term, ...]:
        """Read up to the end of the group. OR binds the terms on either side of it."""
        found: list[tuple[Term, int]] = []
        while self._take(_SPACE) and self._at < len(self.text):
            if self._depth and self.text[self._at] == ")":
                break
            at = self._at
            if term := self._term():
                found.append((term, at))
        choices: list[list[Term]] = []
        is_joined = False
        for number, (term, at) in enumerate(found):
            is_between = not is_joined and 0 < number < len(found) - 1 and bool(choices)
            if term == Words("OR") and is_between:
                is_joined = True
            elif is_joined:
                choices[-1].append(term)
                is_joined = False
            elif term != Words("AND") or not is_between or self._is_plain:
                if term == Words("OR"):
                    self._doubts.append(("OR needs something on both sides.", at))
                choices.append([term])
        terms = (Group(tuple(own), True) if own[1:] else own[0] for own in choices)
        return tuple(
            inner
            for term in terms
            for inner in (term.terms if isinstance(term, Group) and not term.either else (term,))
        )

    def _term(self) -> Term | None:
        at = self._at
        if self._take(_NEGATION):
            term = self._term()
            return term.term if isinstance(term, Not) else Not(term) if term else None
        if self.text[at] == "(":
            if self._depth < DEEPEST_GROUP:
                return self._group()
            self._doubts.append((f"brackets go only {DEEPEST_GROUP} deep.", at))
        if quoted := _QUOTED_COMPARISON.match(self.text, at):
            if self._is_field(quoted[1]):
                self._at = quoted.end()
                return self._condition(quoted[1], quoted[2], (quoted[3],), at)
            self.unknown.append((quoted[1], at))
        if (spaced := _SPACED_KEY.match(self.text, at)) and self._is_field(spaced[1]):
            self._at = spaced.end()
            return self._condition(spaced[1], spaced[2], self._values(), at)
        if key := _KEY.match(self.text, at):
            name, operator = key[1] or _unescaped(key[2]), key[3]
            has_value = bool(self.text[key.end() : key.end() + 1].strip())
            if key[1] and name.lower() in OPTIONS and operator == ":" and has_value:
                self._at = key.end()
                self._option(name.lower())
                return None
            if has_value and self._is_field(name):
                self._at = key.end()
                return self._condition(name, operator, self._values(), at)
            if has_value:
                self.unknown.append((name, at))
            elif operator != ":" and self._is_field(name):
                raise self.error(f"a value must follow “{operator}”.", at)
            elif key[0].lower() in ("kind:", "tag:"):  # Its value is about to be typed.
                self._at = key.end()
                return None
        if phrase := self._take(_PHRASE):
            return Words(phrase[1], bool(phrase[2]))
        return Words(self._bare(_WORD))

    def _group(self) -> Term | None:
        at = self._at
        self._at, self._depth = at + 1, self._depth + 1
        terms = self._terms()
        if self._at >= len(self.text):
            self._doubts.append(("this bracket is never closed.", at))
        self._at, self._depth = min(self._at + 1, len(self.text)), self._depth - 1
        return Group(terms) if terms[1:] else terms[0] if terms else None

    def _condition(self, field: str, operator: str, values: tuple[Value, ...], at: int) -> Term:
        condition = Condition(field, "=" if operator == "!=" else operator, values)
        self._is_plain = False
        self.places.setdefault(condition, at)
        if sum(len(each.values) for each in self.places) > MOST_CONDITIONS:
            raise self.error(f"a query holds at most {MOST_CONDITIONS} conditions.", at)
        if operator in COMPARISONS and any(isinstance(v, Link) or v in ("", This()) for v in values):
            raise self.error(f"“{operator}” needs a number or a date.", at)
        return Not(condition) if operator == "!=" else condition

    def _values(self) -> tuple[Value, ...]:
        values = [self._value()]
        while self.text.startswith("|", self._at):
            self._at += 1
            values.append(self._value())
        return tuple(values)

    def _value(self) -> Value:
        at = self._at
        if link := self._take(WIKILINK):
            return parse_link(link[1])
        if self.text.startswith("[[", at):
            raise self.error("this link is never closed with ]].", at)
        if quoted := self._take(_QUOTED_VALUE):
            return _unescaped(quoted[1])
        if not (bare := self._bare(_VALUE)):
            raise self.error("a value is missing here.", at)
        return This(this[1] or "") if (this := _THIS.fullmatch(bare)) else bare

    def _option(self, name: str) -> None:
        at, self._is_plain = self._at, False
        if name == "heading":
            quoted = self._take(_QUOTED_VALUE)
            self._heading = _unescaped(quoted[1]) if quoted else self._bare(_WORD)
        elif name == "limit":
            if not re.fullmatch("[1-9][0-9]{0,8}", number := self._bare(_WORD)):
                raise self.error("limit: needs a number of rows, such as limit:10.", at)
            self._limit = int(number)
        elif name == "sort":
            self._order = tuple(SortKey(field, minus) for minus, field, _ in self._items(name))
        else:
            self._columns = tuple(QueryColumn(field, label) for _, field, label in self._items(name))

    def _items(self, option: str) -> Iterator[tuple[bool, str, str]]:
        for _ in range(MOST_CONDITIONS // 2):
            if not (item := self._take(_ITEM)):
                raise self.error(
                    f"{option}: needs fields with commas between, as in {option}:type,name.", self._at
                )
            yield bool(item[1]), item[2] or _unescaped(item[3]), item[5] or _unescaped(item[4] or "")
            if not self.text.startswith(",", self._at):
                return
            self._at += 1
        raise self.error(f"{option}: takes at most {MOST_CONDITIONS // 2} fields.", self._at)


def plain_terms(text: str) -> list[Words]:
    """Read a text as words and phrases alone."""
    found = re.findall(rf"{_PHRASE.pattern}|(\S+)", QueryParser(text).text)
    return [Words(phrase or word, bool(closed)) for phrase, closed, word in found]


@lru_cache(maxsize=256)  # Notes made from one template hold the same lists.
def parse_query(text: str) -> Query:
    """Read a query in which any name may be a field, as a live list's is. Raise a QueryError if it is bad."""
    return QueryParser(text).parse()


def _quoted(text: str) -> str:
    """Quote a text so that no part of it is a link, a secret or the end of a comment."""
    return '"' + re.sub(rf"[{_QUOTES}\\%\[!^`|]", r"\\\g<0>", re.sub(r"[\n\r\u2028\u2029]", " ", text)) + '"'


def _text(text: str) -> str:
    return text if _BARE.fullmatch(text) and not _THIS.fullmatch(text) else _quoted(text)


def _name(field: str) -> str:
    return field if re.fullmatch(_NAME, field) and field.lower() not in OPTIONS else _quoted(field)


def _value(value: Value) -> str:
    if isinstance(value, This):
        return f"this.{value.field}" if value.field else "this"
    return value.source() if isinstance(value, Link) else _text(value)


def write_term(term: Term) -> str:
    match term:
        case Words(text, closed):
            words = re.sub(rf"[{_QUOTES}%\[]", " ", text)
            return words if not closed and words.isalnum() and words not in ("OR", "AND") else f'"{words}"'
        case Condition(field, operator, values):
            return f"{_name(field)}{operator}{'|'.join(map(_value, values))}"
        case Not(inner):
            written = write_term(inner)
            return f"-{written}" if _NEGATION.match(f"-{written}") else f"-({written})"
    return f"({(' OR ' if term.either else ' ').join(map(write_term, term.terms))})"


def write_query(query: Query) -> str:
    """Return one line that `parse_query` reads as this query."""
    columns = (_name(c.field) + (f"={_text(c.label)}" if c.label else "") for c in query.columns)
    options = {
        "heading": _text(query.heading) if query.heading else "",
        "show": ",".join(columns),
        "sort": ",".join(("-" if key.descending else "") + _name(key.field) for key in query.order),
        "limit": query.limit,
    }
    return " ".join([*map(write_term, query.terms), *(f"{k}:{v}" for k, v in options.items() if v)])
