"""Chapters of records, bound as a book."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.printing.layouts.articles import Article
from pantheon_desktop.printing.layouts.blocks import Book, BookChapter, Caption, Heading, Item
from pantheon_desktop.printing.layouts.edition import Edition, References, Subject


class BookSection(Struct, frozen=True):
    """A chapter: a shelf's records, or one record and those that belong under it."""

    head: str | Subject
    members: list[Subject]

    @property
    def subjects(self) -> list[Subject]:
        return self.members if isinstance(self.head, str) else [self.head, *self.members]


def _entries(group: BookSection, edition: Edition, references: References) -> Iterator[list[Item]]:
    if isinstance(group.head, Subject):
        yield Article(group.head, edition, references).article()
    bare: list[Item] = []
    for subject in group.members:
        article = Article(subject, edition, references)
        # Under "Places", nothing need say that it is a place.
        heading, items = article.heading(kicker=isinstance(group.head, Subject)), article.article()
        if items or heading.portrait:
            yield [heading, *items]
        else:
            bare.append(replace(heading, bare=True))
    if bare:
        yield [Caption("Known only by name"), *bare]


def bind(title: str, subtitle: str, groups: list[BookSection], edition: Edition, cover: bytes | None) -> Book:
    """Lay out a book, with a chapter for each section."""
    references, chapters = References([subject for group in groups for subject in group.subjects]), []
    for number, group in enumerate(groups, 1):
        if isinstance(group.head, str):
            heading = Heading(group.head, anchor=f"chapter{number}")
        else:
            heading = Article(group.head, edition, references).heading()
        listed = [Heading(subject.view.title, anchor=subject.anchor) for subject in group.members]
        entries = partial(_entries, group, edition, references)
        chapters.append(BookChapter(replace(heading, kicker=f"Chapter {number}"), listed, entries))
    return Book(title, subtitle, chapters, cover)
