"""Finding records by what they say. Names come first, then near misses of names, then fields and text."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from pantheon_desktop.model.kinds import INTERNAL, SHELVES
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.model.text import fold, joined_words, key_of, searchable

MAX_TERMS = 24
MAX_QUERY = 1000
# Ranking is most of a search's cost, and says little about a word that is nearly everywhere.
MOST_RANKED = 400
_TERM = re.compile(r'(?:(kind|tag):)?(?:"([^"]*)("?)|(\S+))', re.IGNORECASE)
_WORD = re.compile(r"[^\W_]")


class Query(Struct):
    """A parsed search."""

    terms: list[tuple[str, bool]] = []  # folded words, and whether the last may be only a beginning
    shelves: list[str] | None = None
    tags: list[str] = []

    def long_words(self) -> list[str]:
        """Return the words that are long enough to be matched loosely."""
        return [text for text, open_ended in self.terms if open_ended and len(text) > 3 and text.isalnum()]

    def expression(self, spellings: dict[str, list[str]] | None = None) -> str:
        """Return the FTS expression. Every term is quoted, so nothing that the GM types is FTS syntax."""

        def options(text: str, open_ended: bool) -> str:
            others = list((spellings or {}).get(text, ()))
            if " " not in text and (joined := joined_words(text)):
                others.append(joined)
            quoted = [f'"{word}"' for word in (text, *others)]
            return f"({quoted[0]}{'*' if open_ended else ''}{''.join(f' OR {word}' for word in quoted[1:])})"

        return " AND ".join(options(*term) for term in self.terms)


def parse_query(text: str) -> Query:
    query = Query()
    text = (
        text[:MAX_QUERY]
        .replace("“", '"')
        .replace("”", '"')
        .encode(errors="replace")
        .decode()
        .replace("\0", " ")
    )
    for prefix, phrase, closed, word in _TERM.findall(text)[:MAX_TERMS]:
        value = fold(phrase or word)
        if prefix.lower() == "kind":
            named = (
                s
                for s in SHELVES.values()
                if any(fold(n).startswith(value) for n in (s.kind, s.title, s.singular))
            )
            query.shelves = [*(query.shelves or ()), *(shelf.id for shelf in named), key_of(value)]
        elif prefix:
            query.tags.append(value.removeprefix("#"))
        elif _WORD.search(value) and value not in ("kind:", "tag:"):
            query.terms.append((searchable(value).replace('"', " ").strip(), not closed))
    return query


class Search:
    """Full-text search of names, fields and texts."""

    def __init__(self, select: Callable[..., list[Any]]) -> None:
        self._select = select
        self._vocabulary: list[str] | None = None

    def forget_names(self) -> None:
        self._vocabulary = None

    def _summaries(
        self, query: Query, source: str, condition: str, order: str, limit: int, *values: object
    ) -> list[RecordSummary]:
        shelves = (
            f"r.shelf NOT IN {INTERNAL}"
            if query.shelves is None
            else "r.shelf IN (SELECT value FROM json_each(?))"
        )
        filters = [] if query.shelves is None else [msgspec.json.encode(query.shelves).decode()]
        sql = f"""SELECT r.id, r.kind, r.name, r.shared FROM {source} WHERE {shelves} AND r.trashed = 0
                  {"AND (instr(r.tag_keys, ?) OR instr(r.tag_keys, ?)) " * len(query.tags)}
                  AND {condition} ORDER BY {order} LIMIT {limit}"""
        tags = (f"\n{tag}{end}" for tag in query.tags for end in "\n/")  # `npc` takes in `npc/drow`
        found = self._select(sql, *filters, *tags, *values)
        return [RecordSummary(row[0], row[1], row[2], bool(row[3])) for row in found]

    def _by_name(self, query: Query, expression: str, limit: int) -> list[RecordSummary]:
        typed = " ".join(text for text, _ in query.terms)
        source = "name_search s CROSS JOIN records r ON r.number = s.rowid"
        exact = "instr(s.{} || char(10), ? || char(10)) != 1"  # Joined words may follow on a second line.
        order = f"""{exact.format("name")}, {exact.format("aliases")}, instr(s.name, ?) != 1,
                    length(r.name), s.name"""
        return self._summaries(
            query, source, "name_search MATCH ?", order, limit, expression, typed, typed, typed
        )

    def _by_text(self, query: Query, limit: int) -> list[RecordSummary]:
        expression = query.expression()
        sql = "SELECT count(*) FROM (SELECT 1 FROM text_search WHERE text_search MATCH ? LIMIT ?)"
        few = self._select(sql, expression, MOST_RANKED + 1)[0][0] <= MOST_RANKED
        source = "text_search s CROSS JOIN records r ON r.number = s.rowid"
        order = "bm25(text_search, 8, 3, 1)" if few else "s.rowid DESC"
        return self._summaries(query, source, "text_search MATCH ?", order, limit, expression)

    def _name_words(self) -> list[str]:
        if self._vocabulary is None:
            self._vocabulary = [row[0] for row in self._select("SELECT term FROM name_words")]
        return self._vocabulary

    def _by_any_part(self, query: Query, limit: int) -> list[RecordSummary]:
        """Find names with words that begin like those typed, and then with words that hold them: Blackwater."""
        found = self._by_name(query, query.expression(), limit)
        if len(found) == limit:
            return found
        holding = {
            word: [term for term in self._name_words() if word in term][:MOST_RANKED]
            for word in query.long_words()
        }
        if any(not term.startswith(word) for word, terms in holding.items() for term in terms):
            found = list(dict.fromkeys((*found, *self._by_name(query, query.expression(holding), limit))))
        return found if limit < 0 else found[:limit]

    def _spellings(self, query: Query) -> dict[str, list[str]]:
        """Find words in names that are a slip of the finger away from those typed."""
        if not (words := query.long_words()):
            return {}
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        near = {
            word: process.extract(
                word, self._name_words(), scorer=OSA.distance, score_cutoff=2 if len(word) > 7 else 1, limit=8
            )
            for word in words
        }
        return {word: [match[0] for match in matches] for word, matches in near.items() if matches}

    def names(self, text: str, shelves: Sequence[str] = (), limit: int = 30) -> list[RecordSummary]:
        """Find records whose name or alias has words that begin like these; failing that, nearly like these."""
        query = Query(parse_query(text.replace(":", " ")).terms, list(shelves) or None)
        if not query.terms:
            return self._summaries(
                query, "records r", "1", "r.number DESC" if not shelves else "r.sort_key", limit
            )
        found = self._by_any_part(query, limit)
        return found or self._by_name(query, query.expression(self._spellings(query)), limit)

    def everything(self, text: str, limit: int = -1) -> list[RecordSummary]:
        """Search names, fields and texts, best first."""
        query = parse_query(text)
        if not query.terms:
            filtered = query.shelves is not None or query.tags
            return self._summaries(query, "records r", "1", "r.sort_key", limit) if filtered else []
        named = self._by_any_part(query, limit)
        if len(named) == limit:
            return named
        written = self._by_text(query, limit)
        spellings = {} if named else self._spellings(query)
        near = self._by_name(query, query.expression(spellings), limit) if spellings else []
        condition = "r.id IN (SELECT source FROM links WHERE target = ?)"
        referring = (
            self._summaries(query, "records r", condition, "r.sort_key", limit, f"r:{named[0].id}")
            if named
            else []
        )
        # A word that is really in the text is no typo, so what holds it comes before a name that is merely near.
        found = list(dict.fromkeys((*named, *written, *near, *referring)))
        return found if limit < 0 else found[:limit]
