"""Spelling as one types, with the campaign's names and added dictionaries."""

import zipfile

import pytest
from PySide6.QtWidgets import QFileDialog

from pantheon_desktop.campaign.players.players_campaign import PlayersCampaign
from pantheon_desktop.model.dictionaries import Lexicon, install_dictionary
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.text.editor import MarkdownEditor
from pantheon_desktop.ui.text.spelling import SpellCheck
from tests.helpers import add, change


@pytest.fixture
def writing(gm, qtbot):
    gm.blank("pantheon")
    change(gm.campaign, add(gm.campaign, "character", "Zarveth Ka'rûn"), aliases=["Quillowen"])
    add(gm.campaign, "character", "Brannoc", shared=True)
    add(gm.campaign, "note", "Note", shared=True)
    editor = gm.open("Note").body
    editor.setFocus()
    qtbot.waitUntil(lambda: bool(editor.spelling and editor.spelling.lexicon), timeout=30_000)
    return editor


def wrong(editor):
    units = (line := editor.document().firstBlock()).text().encode("utf-16-le")
    return [units[2 * start : 2 * end].decode("utf-16-le") for start, end in editor.spelling.mistakes(line)]


def choices(editor, word):
    return editor.spelling.menu_items(editor.document().find(word))


def test_only_finished_misspelt_words_of_prose_are_marked(gm, writing):
    gm.write(
        "The colour and color of Zarveth's armour, Ka’rûn, Quillowen, NPCs, 2d6, `qqz`, example.org/qqz "
    )
    gm.write("#qqz 🌾 elven orcs don’t recieve")
    assert wrong(writing) == []
    gm.type(" ")
    assert wrong(writing) == ["recieve"]
    words, correct = next(iter(choices(writing, "recieve").items()))
    correct()
    assert words == "receive" and writing.source().endswith("🌾 elven orcs don’t receive ")


def test_a_word_is_added_and_removed_and_a_new_name_is_known(gm, writing):
    gm.write("Zarvth snorgle Vexmoor.")
    assert next(iter(choices(writing, "Zarvth"))) == "Zarveth"
    choices(writing, "snorgle")["Add “snorgle” to the dictionary"]()
    add(gm.campaign, "place", "Vexmoor")
    assert wrong(writing) == ["Zarvth"]
    choices(writing, "snorgle")["Remove “snorgle” from the dictionary"]()
    assert wrong(writing) == ["Zarvth", "snorgle"]
    gm.command("toggle_spelling")
    assert wrong(writing) == []


def test_players_are_offered_no_hidden_name_and_no_word_of_the_gms(gm, writing, qtbot):
    gm.write("Morgrath.")
    choices(writing, "Morgrath")["Add “Morgrath” to the dictionary"]()
    copy = PlayersCampaign(gm.campaign)
    copy.fill()
    editor = MarkdownEditor(
        Binding(CampaignBridge(copy, gm.window), copy.record(gm.record("Note").id)), Field("body")
    )
    qtbot.addWidget(editor)
    spelling = SpellCheck(editor)
    spelling.refresh()
    qtbot.waitUntil(lambda: bool(spelling.lexicon))
    offered = {
        word for typed in ("Zarvth", "Quillowan", "Morgrat", "Branoc") for word in spelling.suggestions(typed)
    }
    assert offered & {"Zarveth", "Quillowen", "Morgrath", "morgrath", "Brannoc"} == {"Brannoc"}
    copy.close()


def test_a_hunspell_dictionary_is_added_from_an_add_on(gm, writing, qtbot, tmp_path, monkeypatch):
    with zipfile.ZipFile(path := tmp_path / "de.oxt", "w") as archive:
        archive.writestr("de/hyph_de.dic", "UTF-8")
        archive.writestr(
            "de/de_XX.aff", "SET ISO8859-1\nTRY ühle\nSFX N Y 1\nSFX N 0 n .\n".encode("latin-1")
        )
        archive.writestr("de/de_XX.dic", "1\nMühle/N\n".encode("latin-1"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    gm.write("Mühlen Mühlem mills.")
    gm.command("add_dictionary")
    qtbot.waitUntil(lambda: wrong(writing) == ["Mühlem"])
    assert "Mühle" in choices(writing, "Mühlem")


@pytest.mark.parametrize(
    "files", [{"a.dic": b"1\nword"}, {"a.dic": b"\0\1", "a.aff": b""}, {"a.dic": b"1", "a.aff": b"SET X"}]
)
def test_a_faulty_dictionary_is_refused_by_name(tmp_path, files):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(UserError, match=r"a\.dic"):
        install_dictionary(tmp_path / "a.dic", tmp_path / "kept")
    assert not (tmp_path / "kept").exists()


def test_no_rude_word_is_suggested_though_it_passes():
    lexicon = Lexicon(())
    offered = {
        word.lower()
        for typed in ("shiit", "fuk", "Bitchh", "niger", "spicey")
        for word in lexicon.suggestions(typed)
    }
    assert {"shirt", "fun", "spicy"} <= offered and lexicon.knows("shit")
    assert not offered & {"shit", "shits", "fuck", "bitch", "bitchy", "nigger", "spic"}
