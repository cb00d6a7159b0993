"""Finding records by what they say. Names come first, then near misses of names, then fields and text."""

from collections.abc import Collection, Sequence

from pantheon_desktop.markup.query import Query, Words, plain_terms
from pantheon_desktop.model.kinds import INTERNAL
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.store.query.sql import QueryReader, QueryRun, Sql
from pantheon_desktop.store.query.words import WordSearch, word_search
from pantheon_desktop.store.reader import ANY, as_list

# Ranking is most of a search's cost, and says little about a word that is nearly everywhere.
MOST_RANKED = 400


class Search:
    """Full-text search of names, fields and texts."""

    def __init__(self, read: QueryReader) -> None:
        self._read, self._select = read, read.select
        self._vocabulary: dict[str, None] | None = None

    def forget_names(self) -> None:
        self._vocabulary = None

    def _summaries(
        self, where: Sql, source: str, condition: str, order: str, limit: int, *values: object
    ) -> list[RecordSummary]:
        sql = f"""SELECT r.id, r.kind, r.name, r.shared FROM {source}
                  WHERE {where.text} AND {condition} ORDER BY {order} LIMIT {limit}"""
        found = self._select(sql, *where.parameters, *values)
        return [RecordSummary(row[0], row[1], row[2], bool(row[3])) for row in found]

    def _by_name(self, query: WordSearch, where: Sql, expression: str, limit: int) -> list[RecordSummary]:
        typed = " ".join(text for text, _ in query.terms)
        source = "name_search s CROSS JOIN records r ON r.number = s.rowid"
        exact = "instr(s.{} || char(10), ? || char(10)) != 1"  # Joined words may follow on a second line.
        order = f"""{exact.format("name")}, {exact.format("aliases")}, instr(s.name, ?) != 1,
                    length(r.name), s.name"""
        return self._summaries(
            where, source, "name_search MATCH ?", order, limit, expression, typed, typed, typed
        )

    def _by_text(self, query: WordSearch, where: Sql, limit: int) -> list[RecordSummary]:
        expression = query.expression()
        sql = "SELECT count(*) FROM (SELECT 1 FROM text_search WHERE text_search MATCH ? LIMIT ?)"
        few = self._select(sql, expression, MOST_RANKED + 1)[0][0] <= MOST_RANKED
        source = "text_search s CROSS JOIN records r ON r.number = s.rowid"
        order = "bm25(text_search, 8, 3, 1)" if few else "s.rowid DESC"
        return self._summaries(where, source, "text_search MATCH ?", order, limit, expression)

    def name_words(self) -> Collection[str]:
        """Return the folded words of all names and aliases, in order."""
        if self._vocabulary is None:
            self._vocabulary = dict.fromkeys(row[0] for row in self._select("SELECT term FROM name_words"))
        return self._vocabulary.keys()

    def _by_any_part(self, query: WordSearch, where: Sql, limit: int) -> list[RecordSummary]:
        """Find names with words that begin like those typed, and then with words that hold them: Blackwater."""
        found = self._by_name(query, where, query.expression(), limit)
        if len(found) == limit:
            return found
        holding = {
            word: [term for term in self.name_words() if word in term][:MOST_RANKED]
            for word in query.long_words()
        }
        if any(not term.startswith(word) for word, terms in holding.items() for term in terms):
            found = list(
                dict.fromkeys((*found, *self._by_name(query, where, query.expression(holding), limit)))
            )
        return found if limit < 0 else found[:limit]

    def _spellings(self, query: WordSearch) -> dict[str, list[str]]:
        """Find words in names that are a slip of the finger away from those typed."""
        if not (words := query.long_words()):
            return {}
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        near = {
            word: process.extract(
                word, self.name_words(), scorer=OSA.distance, score_cutoff=2 if len(word) > 7 else 1, limit=8
            )
            for word in words
        }
        return {word: [match[0] for match in matches] for word, matches in near.items() if matches}

    def names(self, text: str, shelves: Sequence[str] = (), limit: int = 30) -> list[RecordSummary]:
        """Find records whose name or alias has words that begin like these; failing that, nearly like these."""
        query = word_search(plain_terms(text.replace(":", " ")))
        where = Sql(f"r.trashed = 0 AND r.shelf NOT IN {INTERNAL}")
        if shelves:
            where = Sql(f"r.trashed = 0 AND r.shelf IN {ANY}", (as_list(shelves),))
        if not query.terms:
            return self._summaries(
                where, "records r", "1", "r.sort_key" if shelves else "r.number DESC", limit
            )
        found = self._by_any_part(query, where, limit)
        return found or self._by_name(query, where, query.expression(self._spellings(query)), limit)

    def everything(self, text: str, limit: int = -1) -> list[RecordSummary]:
        """Run a query, and return the best matches of its words first. Raise a QueryError if it is bad."""
        with QueryRun(self._read) as run:
            query, doubt = run.parse(text)
            if query.limit:
                limit = query.limit if limit < 0 else min(limit, query.limit)
            found = self._in_order(run, query, limit) if query.order else self._best(run, query, limit)
        if doubt and not found:
            raise doubt
        return found

    def _in_order(self, run: QueryRun, query: Query, limit: int) -> list[RecordSummary]:
        ids = run.ids(run.where(query.terms), query.order)
        source = "json_each(?) AS listed CROSS JOIN records r ON r.id = listed.value"
        return self._summaries(Sql("1", (as_list(ids),)), source, "1", "listed.key", limit)

    def _best(self, run: QueryRun, whole: Query, limit: int) -> list[RecordSummary]:
        query, tests = word_search(whole.terms), [term for term in whole.terms if not isinstance(term, Words)]
        where = run.where(tests, narrowed=bool(query.terms))
        if not query.terms:
            return self._summaries(where, "records r", "1", "r.sort_key", limit) if tests else []
        named = self._by_any_part(query, where, limit)
        if len(named) == limit:
            return named
        written = self._by_text(query, where, limit)
        spellings = {} if named else self._spellings(query)
        near = self._by_name(query, where, query.expression(spellings), limit) if spellings else []
        condition = "r.id IN (SELECT source FROM links WHERE target = ?)"
        referring = (
            self._summaries(where, "records r", condition, "r.sort_key", limit, f"r:{named[0].id}")
            if named
            else []
        )
        # A word that is really in the text is no typo, so what holds it comes before a name that is merely near.
        found = list(dict.fromkeys((*named, *written, *near, *referring)))
        return found if limit < 0 else found[:limit]
