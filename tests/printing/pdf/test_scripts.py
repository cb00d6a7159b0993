"""Any script for which the machine has a font. These need Noto's, or others as complete."""

import pypdfium2
import pytest

from pantheon_desktop.printing.pdf import fonts, shaping
from pantheon_desktop.printing.pdf.direction import left_to_right
from pantheon_desktop.printing.pdf.panels import VALUE
from pantheon_desktop.printing.pdf.wrapping import wrap
from tests.helpers import add, printed, text_of
from tests.printing.proofs import assert_tidy

TEXTS = [
    "Źdźisław Σελήνη 月 ≥7 office",
    "Sword <of doom> +1",
    "x<y",
    "R&D",
    "Жанна ἀγών",
    "(a\\b)",
    "달의 여신 ひらがな",
]


def lefts(pdf, letters):
    """Where on the first page each of these letters first stands."""
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[0].get_textpage()
        return [text.get_charbox(text.search(letter).get_next()[0])[0] for letter in letters]


@pytest.fixture
def bare_machine(monkeypatch):
    def forget():
        for cached in (fonts._installed, fonts._ranked, fonts.face_for, shaping.shape):
            cached.cache_clear()

    monkeypatch.setattr(fonts, "FOLDERS", ())
    forget()
    yield
    forget()


@pytest.mark.parametrize("text", TEXTS)
def test_the_gms_text_is_on_the_page_wherever_it_stands(campaign, text):
    hero = add(campaign, "character", text, text, team=text, gear=[{"name": text}])
    result = printed(campaign, hero)
    assert text_of(result.pdf).count(text) == 4 and result.warnings == []
    for layout in ("cards", "book", "party", "primer"):
        assert text in text_of(printed(campaign, hero, layout=layout).pdf), layout


def test_a_machines_glyphs_leave_ink(campaign):
    def ink(name):
        with pypdfium2.PdfDocument(printed(campaign, add(campaign, "note", "Note", name)).pdf) as document:
            return sum(document[0].render(grayscale=True).to_pil().histogram()[:200])

    assert ink("鬱鬱鬱") > ink("一一一") > ink("")


def test_decomposed_accents_print_whole(campaign):
    assert "Zoë" in text_of(printed(campaign, add(campaign, "note", "Zoe\u0308")).pdf)


def test_right_to_left_runs_leftward_from_the_right_margin(campaign):
    result = printed(campaign, add(campaign, "note", "Note", "אבג 12 דהו"))
    aleph, gimel, one, two, vav = lefts(result.pdf, ["א", "ג", "12", "2", "ו"])
    assert 560 > aleph > gimel > two > one > vav > 450 and result.warnings == []


def test_mixed_directions_keep_each_ones_order():
    stretches = left_to_right([("See שלום עולם 42 now", VALUE)], rtl=False)
    assert [(text, rtl) for text, _, rtl in stretches] == [
        ("See ", False),
        ("42", False),
        ("שלום עולם ", True),
        (" now", False),
    ]


def test_arabic_letters_join_and_indic_vowels_move():
    def glyphs(word):
        pieces = shaping.shape(word, fonts.SERIF, None).pieces
        return [glyph for piece in pieces for cluster in piece.clusters for glyph, _, _ in cluster.glyphs]

    assert len(set(glyphs("ععع")) | set(glyphs("ع"))) == 4
    assert glyphs("कि")[-1] == glyphs("क")[0]


def test_chinese_breaks_between_characters_but_never_before_a_stop():
    lines = [
        "".join(text for text, _ in line.runs) for line in wrap([("月光，照在「海上」。" * 12, VALUE)], 60)
    ]
    assert "".join(lines) == "月光，照在「海上」。" * 12 and len(lines) > 20
    assert not any(line[0] in "，」。" or line[-1] == "「" for line in lines)


def test_more_characters_than_one_font_holds_all_come_back(campaign):
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 600)))
    pdf = printed(campaign, add(campaign, "note", "Note", text)).pdf
    assert text in text_of(pdf).replace(" ", "")
    assert_tidy(pdf)


@pytest.mark.parametrize("layout", ["sheets", "cards", "book", "primer", "pack"])
def test_without_a_font_the_characters_and_each_record_are_named(campaign, bare_machine, layout):
    notes = (
        add(campaign, "note", "Moon", "a 月 b 😀"),
        add(campaign, "note", "Plain"),
        add(campaign, "note", "Tide", "月"),
    )
    result = printed(campaign, *notes, layout=layout)
    assert "a[?]b😀" in text_of(result.pdf).replace(" ", "")
    moon = "月 (cjk unified ideograph-6708)"
    assert result.warnings == [
        f"Moon: no font on this computer can print {moon}, so [?] stands instead.",
        f"Tide: no font on this computer can print {moon}, so [?] stands instead.",
    ]


def test_a_damaged_font_file_is_passed_over(campaign, bare_machine, monkeypatch, tmp_path):
    (tmp_path / "empty.ttf").touch()
    (tmp_path / "noise.otf").write_bytes(b"OTTO" + bytes(range(256)) * 9)
    (tmp_path / "folder.ttc").mkdir()
    monkeypatch.setattr(fonts, "FOLDERS", (str(tmp_path),))
    assert len(printed(campaign, add(campaign, "note", "Moon", "月")).warnings) == 1


def test_a_word_without_a_font_is_reported_in_code_too(campaign, bare_machine):
    result = printed(campaign, add(campaign, "note", "Moon", "Say `月` twice."))
    assert "[?]" in text_of(result.pdf) and "cjk unified ideograph-6708" in result.warnings[0]
