"""Taking out of a view what nobody wrote: a template's words, empty sections and bookkeeping fields."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property

from msgspec.structs import replace

from pantheon_desktop.audience.views import View
from pantheon_desktop.markup.boilerplate import Boilerplate, is_form
from pantheon_desktop.markup.headings import without_title
from pantheon_desktop.markup.links import WIKILINK, plain_words, without_empty_links
from pantheon_desktop.markup.plugins import PLUGIN_CODE, without_bookkeeping
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.values import FOLDER, extras, show_value
from pantheon_desktop.printing.jobs.catalogue import BOOKKEEPING, EMPTY, TEMPLATE

# A value that so many records have, of those with its field, is a template's.
FEWEST_ALIKE, SHARE_ALIKE = 20, 0.8
_FILING = re.compile(
    rf"{FOLDER}|banner.*|css.?class(es)?|icon|obsidian.*|(dg.)?publish|permalink|u?u?id|template|note.?icon"
    r"|.*plugin|.+numeric"
    r"|(date.?)?(created|modified|updated)(.?(at|on|date|time))?"
)
_FILE_OR_ADDRESS = re.compile(r"https?://\S+|.*\.(png|jpe?g|gif|webp|avif|svg|md)", re.IGNORECASE)
# A date that is given a second time, in figures, for a program to sort by.
_SORTING_KEY, _FIGURES = re.compile(r"(.+?)_?(?:short|sort)"), re.compile(r"[-0-9./: ]+[A-Z]{0,4}")
_LINK_IN_CODE = re.compile(rf"(?<!`)`{WIKILINK.pattern}`(?!`)")


def _is_for_sorting(key: str, value: str, view: View) -> bool:
    second = _SORTING_KEY.fullmatch(key)
    return bool(second and view.fields.get(second[1]) and _FIGURES.fullmatch(value))


class Trimmer:
    """Trims views, but for what the GM has `kept`."""

    def __init__(
        self, kept: tuple[str, ...], peers: Callable[[], Iterator[Record]], text: Callable[[str], str]
    ) -> None:
        """`peers` are the records in which to look for templates, and `text` is how this audience reads them."""
        self._kept, self._peers, self._text = kept, peers, text

    @cached_property
    def _boilerplate(self) -> Boilerplate:
        return Boilerplate(self._text(record.body) for record in self._peers())

    @cached_property
    def _usual_values(self) -> dict[str, str]:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for record in self._peers():
            for key, value in extras(load_sheet(record.sheet), record.fields).items():
                counts[key][plain_words(show_value(value))] += 1
        return {
            key: value
            for key, own in counts.items()
            for value, count in own.most_common(1)
            if count >= max(FEWEST_ALIKE, SHARE_ALIKE * own.total())
        }

    def _trimmed_text(self, text: str, title: str) -> str:
        if BOOKKEEPING not in self._kept:
            text = without_bookkeeping(text)
            if "`[[" in text:  # Players' copies have only its words already.
                text = _LINK_IN_CODE.sub(lambda code: plain_words(code[0][1:-1]), text)
        if {TEMPLATE, EMPTY} <= {*self._kept} or not (is_form(text) or any(mark in text for mark in "|%`")):
            return text
        boilerplate = self._boilerplate if is_form(text) and TEMPLATE not in self._kept else Boilerplate()
        return without_title(boilerplate.trim(text, keep_headings=EMPTY in self._kept), title)

    def _is_left_out(self, key: str, value: str, view: View) -> bool:
        is_filing = _FILING.fullmatch(key.lower()) or _FILE_OR_ADDRESS.fullmatch(value)
        is_title = value == view.title or (key == "title" and value in view.title)
        if is_filing or is_title or not value or _is_for_sorting(key, value, view):
            return BOOKKEEPING not in self._kept
        return TEMPLATE not in self._kept and self._usual_values.get(key) == value

    def without_plugin_code(self, record: Record) -> Record:
        """Drop early what `trimmed` would drop, since it can be most of an imported text.

        This is for the GM's copy only: the players' filter must find secrets in the text as it is written.
        """
        if EMPTY in self._kept:  # The code keeps the heading of a list that is empty.
            return record
        return replace(record, body=PLUGIN_CODE.sub("", record.body))

    def trimmed(self, view: View) -> View:
        known, fields = load_sheet(view.sheet).fields, {}
        for key, value in view.fields.items():
            if key not in known:  # Only the GM's view has these.
                value = without_empty_links(value)
                if not self._is_left_out(key, plain_words(show_value(value)).strip(), view):
                    fields[key] = value
            elif known[key].type != "prose" or not isinstance(value, str):
                fields[key] = value
            elif text := self._trimmed_text(value, ""):
                fields[key] = text
        return replace(view, fields=fields, body=self._trimmed_text(view.body, view.title))
