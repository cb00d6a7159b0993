import hashlib
import re

import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.exchange.word import reader
from pantheon_desktop.model.errors import UserError
from tests.exchange.players import players_get, share_one_by_one
from tests.exchange.sources import bring, bring_files, everything, links_of, png, said, write, zipped
from tests.exchange.word.documents import GAZETTEER, docx, heading, paragraph, parts, picture, run

COAST = {"Coast.docx": zipped(GAZETTEER)}
LEFT_OUT = {"zzcontents", "zzdeleted", "zzmoved"}


def outline(campaign):
    names = {record.id: record.name for record in everything(campaign)}
    return {record.name: (record.kind, names.get(record.parent)) for record in everything(campaign)}


@pytest.mark.parametrize("split", [0, 1, 2, 3])
def test_nothing_private_reaches_players_and_the_gm_keeps_it(campaign, split):
    report = bring_files(campaign, COAST, split=split)
    private = set(re.findall(r"zz[a-z]+", str([v for v in GAZETTEER.values() if isinstance(v, str)])))
    assert set(re.findall(r"zz[a-z]+", str(everything(campaign)))) == private - LEFT_OUT
    share_one_by_one(campaign)
    seen = players_get(campaign)
    assert (
        not [word for word in private if word in seen]
        and hashlib.sha256(png("blue")).hexdigest()[:8] not in seen
    )
    for words in (
        "A coast of wrecks",
        "Seen.",
        "Inserted.",
        "Since the flood",
        "A wrecker",
        "Or so they say",
    ):
        assert words in seen
    assert "hidden text" in said(report, "secret") and "deleted text is left out" in said(report)


def test_a_split_makes_records_inside_each_other_each_with_its_own_footnotes(campaign):
    bring_files(campaign, COAST, split=3)
    assert outline(campaign) == {
        "Coast": ("note", None),
        "NPCs": ("note", "Coast"),
        "Mara": ("character", "NPCs"),
        "Odo": ("character", "NPCs"),
    }
    mara, odo = (records.find(campaign, name).body for name in ("Mara", "Odo"))
    assert "- Oil\n  - Wicks" in mara and "| Ship | Fate |\n|---|---|\n| Gull |" in mara
    assert "\n[^foot1]: Since the flood." in mara and "flood" not in odo
    assert campaign.read.picture(re.search(r"picture:(\w+)", mara)[1])[0] == png()


def test_a_second_import_splits_as_the_first_did_even_from_a_second_download(campaign):
    bring_files(campaign, COAST, split=2)
    changed = GAZETTEER | {
        "word/document.xml": GAZETTEER["word/document.xml"].replace("A wrecker", "A pilot")
    }
    report = bring(
        campaign, write(campaign.path.parent, {"Coast (1).docx": zipped(changed)}) / "Coast (1).docx"
    )
    assert [report.count(outcome) for outcome in ("added", "updated", "unchanged")] == [0, 1, 3]
    assert "A pilot" in records.find(campaign, "Odo").body


def test_large_type_is_a_heading_where_no_style_is_one(campaign):
    def large(words, size):
        return paragraph(run(words, f'<w:b/><w:sz w:val="{size}"/>'))

    text = paragraph("Gulls wheel over the quay, and the nets are hung out to dry.")
    blocks = [large("Places", 40), large("Ion", 28), text, large("Sel", 28), text]
    bring_files(campaign, {"A.docx": docx(*blocks), "B.docx": docx(heading(1, "One"), *blocks)}, split=2)
    assert outline(campaign).keys() == {"A", "Places", "Ion", "Sel", "B", "One"}
    assert outline(campaign)["Sel"] == ("place", "Places")


def test_a_link_to_a_heading_leads_to_its_record_and_a_fields_words_are_kept(campaign):
    link = f'<w:hyperlink w:anchor="b">{run("the port")}</w:hyperlink>'
    field = f'<w:fldSimple w:instr="REF b">{run(" in spring")}</w:fldSimple>'
    mark = '<w:bookmarkStart w:id="1" w:name="b"/>'
    bring_files(campaign, {"A.docx": docx(paragraph("See ", link, field), heading(1, mark, "Ion"))}, split=1)
    assert records.find(campaign, "A").body == "See [[Ion|the port]] in spring"
    assert links_of(campaign, "A") == ["Ion"]


def test_a_document_with_a_secret_title_is_secret_in_every_record(campaign):
    blocks = paragraph("GM Notes", style="T"), heading(1, "Ion"), paragraph("zzplot")
    title = '<w:style w:type="paragraph" w:styleId="T"><w:name w:val="Title"/></w:style>'
    bring_files(campaign, {"A.docx": docx(*blocks, styles=title)}, split=1)
    share_one_by_one(campaign)
    assert "zzplot" in str(everything(campaign)) and "zzplot" not in players_get(campaign)


def test_no_picture_is_read_from_outside(campaign):
    write(campaign.path.parent, {"outside.png": png()})
    report = bring_files(campaign, {"A.docx": docx(paragraph("Words", picture("outside")))})
    assert records.find(campaign, "A").body == "Words" and "left out" in said(report)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"\xd0\xcf\x11\xe0 old", "needs a password, or is an old Word document"),
        (b"{\\rtf1 words}", "Rich Text"),
        (zipped({"a.txt": "a"}), "no Word document in it"),
        (
            zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}),
            "not a whole Word document",
        ),
        (docx("<w:ins>" * 5000 + "</w:ins>" * 5000), "not a whole Word document"),
        (docx("<a/>" * (reader.MOST_TAGS + 1)), "Save it in several parts"),
    ],
    ids=range(6),
)
def test_what_is_no_whole_document_is_refused_with_the_cause(campaign, content, why):
    with pytest.raises(UserError, match=why):
        bring_files(campaign, {"A.docx": content})


def test_what_documents_unpack_to_counts_toward_the_imports_limit(campaign, monkeypatch):
    monkeypatch.setattr(reader, "MOST_MEGABYTES", 1)
    padded = zipped(parts(paragraph("Words")) | {"word/media/a.bin": bytes(600_000)})
    report = bring_files(campaign, {"A.docx": padded, "B.docx": padded})
    assert report.count("added") == 1 and "B.docx: Unpacked, it takes the import beyond 1 MB" in said(report)
