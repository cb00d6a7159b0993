"""Chapters of records, bound as a book."""

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.printing.layouts.articles import Article, articles
from pantheon_desktop.printing.layouts.blocks import Book, Chapter, Heading
from pantheon_desktop.printing.layouts.edition import Edition, References, Subject


class BookSection(Struct, frozen=True):
    """A chapter: a shelf's records, or one record and those that belong under it."""

    head: str | Subject
    members: list[Subject]

    @property
    def subjects(self) -> list[Subject]:
        return self.members if isinstance(self.head, str) else [self.head, *self.members]


def bind(title: str, subtitle: str, groups: list[BookSection], edition: Edition, cover: bytes | None) -> Book:
    """Lay out a book, with a chapter for each section."""
    subjects = [subject for group in groups for subject in group.subjects]
    references, chapters = References(subjects), []
    for number, group in enumerate(groups, 1):
        if isinstance(group.head, str):
            heading, items = Heading(group.head, anchor=f"chapter{number}"), []
        else:
            lead = Article(group.head, edition, references)
            heading, items = lead.heading(), lead.article()
        # Under "Places", nothing need say that it is a place.
        items += articles(group.members, edition, references, kickers=not isinstance(group.head, str))
        chapters.append(Chapter(replace(heading, kicker=f"Chapter {number}"), items))
    return Book(title, subtitle, chapters, cover)
