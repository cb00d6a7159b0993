"""The events of the world's turn, each of which is named by its sentence on the page of news."""

from msgspec.structs import replace

from pantheon_desktop.markup.links import find_links, plain_words
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import shortened
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.store import Transaction

BEHIND_THE_NEWS = "> [!secret] Behind the news"  # marks a page of news
LONGEST_NAME = 200


def event_name(sentence: str) -> str:
    return shortened(plain_words(sentence), LONGEST_NAME).removesuffix(".")


def follow_page(transaction: Transaction, read: Queries, page: Record, relinked: Record) -> None:
    """Rename the events whose sentences a rename has changed, since a name cannot hold a link.

    A shared event takes no hidden record's new name. One that the GM links to is left as it is.
    """
    if BEHIND_THE_NEWS not in page.body:
        return
    for old, new in zip(page.body.split("\n"), relinked.body.split("\n"), strict=False):
        was, name = (event_name(line.lstrip(">- ")) for line in (old, new))
        if was == name:
            continue
        renamed = [read.resolve(link) for link in find_links(new) if link.source() not in old]
        is_known = all(entry and entry.shared for entry in renamed)
        for event in read.several(entry.id for entry in read.named(was) if entry.kind == "event"):
            if event.name == was and (is_known or not event.shared) and not read.backlinks(event, 1):
                transaction.put(replace(event, name=name))
