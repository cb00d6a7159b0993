"""Files that are not read, and archives inside archives."""

import pytest

from pantheon_desktop.exchange.pipeline.files import source
from pantheon_desktop.model.errors import UserError
from tests.exchange.sources import bring, bring_files, everything, png, said, write, zipped

NAMED = {
    "a.DOC": "old Word.*docx",
    "a.odt": "OpenDocument.*docx",
    "a.rtf": "Rich Text.*docx",
    "a.pages": "Apple Pages.*Word",
    "a.one": "OneNote.*mht",
    "a.gdoc": "Google Docs.*Word",
    "a.enex": "Evernote.*html",
    "a.7z": "7-Zip.*Unpack",
    "a.rar": "RAR.*Unpack",
    "a.lk": "LegendKeeper.*Markdown",
}


def bring_one(campaign, name, content):
    return bring(campaign, write(campaign.path.parent, {name: content}) / name)


@pytest.mark.parametrize("name", NAMED)
def test_a_refusal_names_the_format_and_the_way_out(campaign, name):
    with pytest.raises(UserError, match=NAMED[name]):
        bring_one(campaign, name, b"\0\1")


@pytest.mark.parametrize(
    ("content", "program"),
    [('{"title": "Ion", "entityClass": "Settlement"}', "World Anvil"), ('{"exportId": "a"}', "LegendKeeper")],
)
def test_another_programs_json_is_named(campaign, content, program):
    with pytest.raises(UserError, match=program):
        bring_one(campaign, "a.json", content)


def test_a_scrivener_project_is_refused_once_and_as_a_whole(campaign):
    inside = {
        "A.scrivx": "<a/>",
        "Files/1/content.rtf": "{}",
        "Files/1/synopsis.txt": "Words",
        "a.png": png(),
    }
    report = bring_files(
        campaign, {f"A.scriv/{name}": data for name, data in inside.items()} | {"B.txt": "Words"}
    )
    assert [record.name for record in everything(campaign)] == ["B"]
    assert said(report).startswith("A.scriv: It is a Scrivener project") and len(report.notices) == 1


def test_an_inner_archive_is_read_but_not_beyond_itself_or_without_end(campaign):
    deepest = zipped({"c.zip": zipped({"d.zip": zipped({"Deep.md": "Words"})})})
    inner = zipped({"Ion.md": "A port.", "../Out.md": "Words"})
    report = bring_one(campaign, "a.zip", zipped({"inner.zip": inner, "b.zip": deepest, "bad.zip": "PK"}))
    assert [record.name for record in everything(campaign)] == ["Ion"]
    for why in ("points outside", "inside too many others", "not a whole ZIP"):
        assert why in said(report, "skipped")


@pytest.mark.parametrize(("limit", "value"), [("MOST_FILES", 5), ("MOST_MEGABYTES", 1)])
def test_inner_archives_count_toward_the_same_limits(campaign, monkeypatch, limit, value):
    monkeypatch.setattr(source, limit, value)
    inner = zipped({f"{at}.md": "a" * 250_000 for at in range(3)})
    assert bring_one(campaign, "a.zip", zipped({"1.zip": inner})).count("added") == 3
    with pytest.raises(UserError, match="One import takes at most"):
        bring_one(campaign, "a.zip", zipped({"1.zip": inner, "2.zip": inner}))
