from contextlib import contextmanager

import pypdfium2

from pantheon_desktop.campaign import records
from pantheon_desktop.dice.sources import TypedDice
from pantheon_desktop.printing.jobs.catalogue import PrintRequest
from pantheon_desktop.printing.jobs.run import make_pdfs


def add(campaign, kind, name, body="", shared=None, **fields):
    with campaign.edit(f"Add {name}") as edit:
        return records.create(
            edit, kind, name, fields, body, **({} if shared is None else {"shared": shared})
        )


def change(campaign, record, fields=None, scope="", **parts):
    with campaign.edit(f"Change {record.name}", scope) as edit:
        return records.update(edit, record.id, fields, **parts)


def fields_of(campaign, name):
    return records.find(campaign, name).fields


def id_of(campaign, name):
    return records.find(campaign, name).id


@contextmanager
def thrown(*faces):
    """Real dice, every one of which must be used."""
    dice = TypedDice(faces)
    yield dice
    dice.finish()


def printed(campaign, *chosen, **options):
    """The first file of an order. With no records, it holds what its layout usually does."""
    ids = tuple(record.id for record in chosen) or None
    return make_pdfs(campaign, PrintRequest(ids=ids, **options)).files[0]


def pages_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def text_of(pdf):
    return " ".join(pages_of(pdf))
