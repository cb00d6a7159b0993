"""What the lists and embeds in a text show to the GM, as Markdown."""

from functools import lru_cache

from msgspec.structs import replace

from pantheon_desktop.campaign.live.lists import ListRun, as_text, list_markdown, run_list
from pantheon_desktop.markup.links import Link
from pantheon_desktop.markup.live import embedded_link, filled, query_in
from pantheon_desktop.markup.plugins import PLUGIN_CODE
from pantheon_desktop.markup.query import QueryError, parse_query
from pantheon_desktop.markup.sections import heading_key, section
from pantheon_desktop.model.attached_files import page_in
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.model.records import Record
from pantheon_desktop.store.queries import Queries

DEEPEST_EMBED, MOST_EMBEDDED, MOST_CHARACTERS = 10, 200, 1_000_000  # the last two, within one embed


class LiveTexts:
    """Fills in lists and embeds. It caches look-ups, so make a new one after any change to the campaign.

    The players' subclass narrows what each step may see.
    """

    def __init__(self, read: Queries, most_rows: int | None = None) -> None:
        self.read, self._most_rows = read, most_rows
        self._open: list[tuple[str, str]] = []  # each record and heading that is being filled in
        self._count = self._characters = 0
        self._run_for = lru_cache(maxsize=1)(ListRun)  # A record's lists come one after another.

    def contents(self, holder: Record, source: str) -> str:
        """Return what one live line of a record shows."""
        self._open, self._count, self._characters = [(holder.id, "")], 0, 0
        return self._contents(holder, source)

    def _contents(self, holder: Record, source: str) -> str:
        if (link := embedded_link(source)) is not None:
            return self._embed(holder, link)
        try:
            return self.listed(holder, query_in(source))
        except QueryError as error:
            return self.problem(f"This list cannot be shown. {error}")

    def listed(self, holder: Record, query: str) -> str:
        with self._run_for(self.read, holder.id) as run:
            result = run_list(run, parse_query(query), self._most_rows)
        rest = result.total - len(result.rows)
        return list_markdown(result) + (f"\n\n*And {rest:,} more.*" if rest else "")

    def target(self, holder: Record, link: Link) -> Record | None:
        """Return the record that an embed shows."""
        if not link.name:
            return holder
        return self.read.get(entry.id) if (entry := self.read.resolve(link)) else None

    def readable(self, text: str) -> str:
        """Return what the audience reads of an embedded text."""
        return PLUGIN_CODE.sub("", text)

    def problem(self, message: str) -> str:
        return f"*{as_text(message)}*"

    def _embed(self, holder: Record, link: Link) -> str:
        if (target := self.target(holder, link)) is None:
            return self.problem(f"Nothing is called “{link.name}”, so there is no text to show.")
        if target.kind == ATTACHED_FILE:
            page = page_in(link.heading)
            return replace(link, label=link.label or (f"{link.name}, page {page}" if page else "")).source()
        part = target.id, heading_key(link.heading)
        if part in self._open:
            return self.problem(
                f"“{target.title}” is not shown again here, since these embeds go round in a circle."
            )
        if len(self._open) > DEEPEST_EMBED or self._characters > MOST_CHARACTERS:
            return self.problem(f"“{target.title}” is left out, since too much is embedded here.")

        def keep(text: str) -> str:
            if not link.heading:
                return self.readable(text)
            found = section(self.readable(text), link.heading)
            return found or self.problem(f"“{target.title}” has no part called “{link.heading}”.")

        def inner(source: str) -> str:
            self._count += 1
            if self._count == MOST_EMBEDDED:
                return self.problem("The rest is left out, since too much is embedded here.")
            return self._contents(target, source) if self._count < MOST_EMBEDDED else ""

        self._open.append(part)
        self._characters += len(target.body)
        text = filled(target.body, inner, keep)
        self._open.pop()
        return text.strip("\n")
