"""Which page shows which location. A page is registered as a function, so that its code loads on first use."""

from collections.abc import Callable

from msgspec import Struct

from pantheon_desktop.ui.core.page import Page

PageLoader = Callable[[], type[Page]]


class Place(Struct, frozen=True):
    """A page that is not a record's or a shelf's."""

    title: str
    load: PageLoader


# A location is "record:ID", "shelf:ID", or one of these, perhaps with ":" and what it is to show.
PLACES: dict[str, Place] = {}
RECORD_PAGES: dict[str, PageLoader] = {}  # by kind; other kinds get the ordinary record page


def place(scheme: str, title: str) -> Callable[[PageLoader], PageLoader]:
    """Register the page for the locations that begin with `scheme`."""

    def decorate(load: PageLoader) -> PageLoader:
        assert scheme not in PLACES, scheme
        PLACES[scheme] = Place(title, load)
        return load

    return decorate


def record_page(kind: str) -> Callable[[PageLoader], PageLoader]:
    """Register the page for a kind of record."""

    def decorate(load: PageLoader) -> PageLoader:
        assert kind not in RECORD_PAGES, kind
        RECORD_PAGES[kind] = load
        return load

    return decorate
