import pytest

from pantheon_desktop.model.errors import UserError
from tests.exchange.sources import bring_files, everything


def document(name, wealth):
    record = (
        f'{{"id": "{"a" * 24}", "kind": "nation", "sheet": "nation", "name": "{name}", "fields": {wealth}}}'
    )
    return {"made.json": f'{{"format": "pantheon-campaign", "version": 1, "records": [{record}]}}'}


@pytest.mark.parametrize("number", ["NaN", "-Infinity"])
def test_a_number_that_is_none_is_refused(campaign, number):
    with pytest.raises(UserError, match="number or character that cannot be read"):
        bring_files(campaign, document("Ion", f'{{"wealth": {number}}}'))


def test_a_name_is_tidied_as_a_typed_one_is(campaign):
    bring_files(campaign, document(r" Old\nIon ", "{}"))
    assert [record.name for record in everything(campaign)] == ["Old Ion"]
