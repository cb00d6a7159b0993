"""The players' website, which `wiki` makes."""

from pantheon_desktop.documents.known import Known
from pantheon_desktop.exchange.contents import Contents, Files
from pantheon_desktop.wiki import site


def write(contents: Contents) -> Files:
    assert isinstance(contents.read, Known)
    yield from site.build(contents.read, contents.progress).items()
