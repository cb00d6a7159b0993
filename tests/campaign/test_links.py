"""Links keep their meaning, and never tell players who is behind a name."""

import pytest
from msgspec.structs import replace

from pantheon_desktop.audience.views import LinkResolver, player_view
from pantheon_desktop.campaign import links, merging, records, search
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.maintenance import purging
from pantheon_desktop.campaign.players.players_campaign import PlayersCampaign
from pantheon_desktop.campaign.world import adventure_files
from pantheon_desktop.exchange import imports
from pantheon_desktop.exchange.pipeline.planning import applying
from pantheon_desktop.exchange.pipeline.report import ImportChoices
from pantheon_desktop.markup.links import find_links
from pantheon_desktop.model.kinds import SETTINGS_ID
from tests.audience.world import known
from tests.helpers import add, change


def body(campaign, record):
    return campaign.record(record.id).body


def leads_to(campaign, record):
    return [getattr(campaign.read.resolve(link), "id", None) for link in find_links(body(campaign, record))]


def for_players(campaign, note):
    """The note's text in their exports, their view and their print."""
    world = known(campaign)
    texts = {world.get(world.named(note.name)[0].id).body}
    with PlayersCampaign(campaign) as view:
        view.fill()
        texts.add(view.record(note.id).body)
    printed = player_view(
        campaign.record(note.id), campaign.read, LinkResolver(campaign.read.resolve, str)
    ).body
    (text,) = texts
    assert ("[[" in printed) == ("[[" in text)
    return text


def import_notes(campaign, folder, on_clash="add", **notes):
    folder.mkdir(exist_ok=True)
    for name, text in notes.items():
        (folder / f"{name}.md").write_text(text, "utf-8")
    applying.apply(campaign, imports.prepare(campaign, [folder], ImportChoices(on_clash=on_clash)))


@pytest.fixture
def duke(campaign):
    return change(campaign, add(campaign, "character", "Duke Orsino", shared=True), aliases=("The Mask",))


LATER = {
    "nothing": lambda campaign, duke: None,
    "the alias is edited": lambda campaign, duke: change(campaign, duke, aliases=("The Veil",)),
    "the alias is removed": lambda campaign, duke: change(campaign, duke, aliases=()),
    "a namesake is added": lambda campaign, duke: add(campaign, "item", "The Mask", shared=True),
    "he is renamed": lambda campaign, duke: change(campaign, duke, name="King Orsino", aliases=()),
    "he is merged": lambda campaign, duke: merging.merge(
        campaign, duke.id, add(campaign, "character", "Orsino II", shared=True).id
    ),
}


@pytest.mark.parametrize("later", LATER)
@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("[[The Mask]]", "The Mask"),
        ("[[The Mask|him]]", "him"),
        ("[[The Mask^{id}]]", "The Mask"),
        ("[[Duke Orsino|The Mask]]", "The Mask"),
        ("[[Duke Orsino^{id}|the mask’s]]", "the mask’s"),
        ("[[Duke Orsino#Crimes|a *masked* man]]", "a *masked* man"),
    ],
)
def test_a_link_by_an_alias_is_plain_words_whatever_happens_later(campaign, duke, written, words, later):
    note = add(campaign, "note", "Ball", written.format(id=duke.short_id), shared=True)
    LATER[later](campaign, duke)
    assert for_players(campaign, note) == words
    assert campaign.read.resolve(find_links(body(campaign, note))[0]).kind == "character"


def test_other_labels_still_lead_players_there(campaign, duke):
    text = "[[Duke Orsino]], [[Duke Orsino|the duke]], [[Duke Orsino|him]]"
    assert for_players(campaign, add(campaign, "note", "Ball", text, shared=True)) == text


def test_a_suggested_link_by_an_alias_is_plain_words(campaign, duke):
    note = add(campaign, "note", "Ball", "The Mask danced.", shared=True)
    search.accept_suggestions(campaign, search.suggestions(campaign, note))
    assert (leads_to(campaign, note), for_players(campaign, note)) == ([duke.id], "The Mask danced.")


@pytest.mark.parametrize("shared", [True, False])
def test_links_to_a_merged_record_are_plain_words(campaign, duke, shared):
    thief = add(campaign, "character", "The Fox", shared=shared)
    note = add(campaign, "note", "Ball", "[[The Fox]], [[The Fox|a thief]]", shared=True)
    merging.merge(campaign, thief.id, duke.id)
    change(campaign, duke, aliases=())
    assert (leads_to(campaign, note), for_players(campaign, note)) == ([duke.id] * 2, "The Fox, a thief")


def test_a_former_name_stays_plain_through_a_merge_with_a_namesake(campaign, duke):
    twin = change(campaign, add(campaign, "character", "Stranger"), name=duke.name)
    note = add(campaign, "note", "Ball", f"[[{duke.name}^{twin.short_id}|Stranger]]", shared=True)
    merging.merge(campaign, twin.id, duke.id)
    assert (leads_to(campaign, note), for_players(campaign, note)) == ([duke.id], "Stranger")


def test_a_label_that_only_the_history_knows_stays_plain_when_that_is_purged(campaign, duke):
    """Formats 1 and 2 stored such texts."""
    change(campaign, duke, aliases=())
    note = add(campaign, "note", "Ball", "[[Duke Orsino|The Mask]]", shared=True)
    assert for_players(campaign, note) == "The Mask"
    position = campaign.journal.position()
    campaign.close()
    purging.purge_history(campaign.path, position, False, False)
    with Campaign.open(campaign.path) as purged:
        assert (leads_to(purged, note), for_players(purged, note)) == ([duke.id], "The Mask")


def test_an_imported_link_by_an_alias_is_plain_words(campaign, tmp_path):
    add(campaign, "item", "The Mask")
    notes = {"Duke": "---\naliases: [The Mask]\n---\n", "Ball": "[[The Mask|a dancer]] [[Duke|The Mask]]"}
    import_notes(campaign, tmp_path / "Vault", **notes)
    duke, note = (change(campaign, records.find(campaign, name), shared=True) for name in notes)
    assert (leads_to(campaign, note), for_players(campaign, note)) == ([duke.id] * 2, "a dancer The Mask")


def test_an_adventure_takes_former_names_along_as_plain_words(campaign, tmp_path):
    king = add(campaign, "character", "The stranger")
    quest = add(campaign, "adventure", "Quest", "[[The stranger]]", shared=True)
    change(campaign, king, name="The king")
    change(campaign, quest, body=f"{body(campaign, quest)} [[The king|The stranger]]")
    adventure_files.save(campaign, quest.id, path := tmp_path / f"Quest{adventure_files.SUFFIX}")
    with Campaign.create(tmp_path / "Other.pantheon", "pantheon") as other:
        change(other, add(other, "deity", "Zeus"), aliases=("The king",))
        adventure_files.load(other, path)
        records.change_all(other, "Share", [quest.id, king.id], shared=True)
        assert leads_to(other, quest) == [king.id] * 2
        assert for_players(other, quest) == "The stranger The stranger"


def test_a_hidden_records_rename_follows_wherever_players_cannot_read(campaign):
    town, link = add(campaign, "place", "Selnius"), "[[Selnius]]"
    text = f"{link} %%{link}%%\n\n> [!secret]\n> {link}\n\n{link}"
    hidden, shared = add(campaign, "note", "Prep", text), add(campaign, "note", "Recap", text, shared=True)
    rows = [{"pledge": link}, {"pledge": link, "secret": True}]
    hero = add(campaign, "character", "Hero", shared=True, promises=rows, unlisted=link)
    session = add(campaign, "session", "Session 1", shared=True, notes=link)
    change(campaign, campaign.settings_record, {"threads": [{"name": link}]}, body=link)
    change(campaign, town, name="Selinus")
    kept, followed = f"[[Selnius^{town.short_id}]]", "[[Selinus]]"
    assert body(campaign, hidden) == text.replace(link, followed)
    assert body(campaign, shared) == f"{kept} %%{followed}%%\n\n> [!secret]\n> {followed}\n\n{kept}"
    fields = campaign.record(hero.id).fields
    assert [*(row["pledge"] for row in fields["promises"]), fields["unlisted"]] == [kept, followed, followed]
    assert campaign.record(session.id).fields["notes"] == followed
    home = campaign.record(SETTINGS_ID)
    assert (home.body, home.fields["threads"]) == (followed, [{"name": followed}])
    change(campaign, town, shared=True)
    assert for_players(campaign, shared) == "Selnius\n\nSelnius"


def test_a_hidden_game_sessions_title_is_a_secret_and_its_number_is_not(campaign):
    session, note = add(campaign, "session", "Session 4"), add(campaign, "note", "N", "[[Session 4]]", True)
    change(campaign, session, name="Session 5")
    change(campaign, session, name="Session 5: the duke’s treason")
    assert (leads_to(campaign, note), for_players(campaign, note)) == ([session.id], "Session 5")


def test_two_records_can_swap_names_in_one_edit(campaign):
    first, second = add(campaign, "place", "Upper"), add(campaign, "place", "Lower")
    note = add(campaign, "note", "Note", "[[Upper]] then [[Lower]]")
    with campaign.edit("Swap") as edit:
        edit.put(replace(first, name="Lower"))
        edit.put(replace(second, name="Upper"))
    assert body(campaign, note) == "[[Lower]] then [[Upper]]"


@pytest.mark.parametrize("arrival", ["added", "renamed", "alias", "imported"])
def test_a_record_in_the_trash_keeps_its_links(campaign, tmp_path, arrival):
    mara, note = add(campaign, "character", "Mara"), add(campaign, "note", "Note", "[[Mara]]")
    other = add(campaign, "place", "Other")
    change(campaign, mara, trashed=True)
    {
        "added": lambda: add(campaign, "place", "Mara"),
        "renamed": lambda: change(campaign, other, name="Mara"),
        "alias": lambda: change(campaign, other, aliases=("Mara",)),
        "imported": lambda: import_notes(campaign, tmp_path / "Vault", Mara="A town."),
    }[arrival]()
    later, newcomer = add(campaign, "note", "Later", "[[Mara]]"), records.find(campaign, "Mara")
    assert [broken.in_trash for broken in search.broken_links(campaign)] == [mara.id]
    change(campaign, mara, trashed=False)
    assert (leads_to(campaign, note), leads_to(campaign, later)) == ([mara.id], [newcomer.id])


def test_links_that_arrive_with_a_namesake_of_the_trashed_mean_the_newcomer(campaign, tmp_path):
    change(campaign, add(campaign, "note", "Mara"), trashed=True)
    import_notes(campaign, tmp_path / "Vault", Mara="A town.", Road="To [[Mara]].")
    assert body(campaign, records.find(campaign, "Road")) == "To [[Mara]]."


def test_making_the_record_that_a_broken_link_names_mends_that_link(campaign):
    mara = add(campaign, "character", "Mara")
    note, other = add(campaign, "note", "Note", "[[Mara]]"), add(campaign, "note", "Other", "[[Mara]]")
    change(campaign, mara, trashed=True)
    place = search.create_for_link(campaign, "place", "Mara", note.id)
    change(campaign, mara, trashed=False)
    assert (leads_to(campaign, note), leads_to(campaign, other)) == ([place.id], [mara.id])


@pytest.mark.parametrize("since", ["renamed", "replaced", "merged", "merged with a namesake"])
def test_a_restored_versions_links_lead_to_whom_they_meant(campaign, since):
    meant, note = add(campaign, "place", "Selnius"), add(campaign, "note", "Note", "To [[Selnius]].")
    change(campaign, note, body="Nothing.")
    if since.startswith("merged"):
        kept = add(campaign, "place", "Selinus" if since == "merged" else "Selnius")
        merging.merge(campaign, meant.id, (meant := kept).id)
    change(campaign, meant, name="Ios")
    if since == "replaced":
        add(campaign, "item", "Selnius")
    past.restore(campaign, note)
    assert leads_to(campaign, note) == [meant.id]
    assert since.startswith("merged") or body(campaign, note) == "To [[Ios]]."


def test_a_restored_version_does_not_tell_a_hidden_records_new_name(campaign):
    king, note = add(campaign, "character", "Stranger"), add(campaign, "note", "N", "[[Stranger]]", True)
    change(campaign, note, body="Nothing.")
    change(campaign, king, name="The king")
    past.restore(campaign, note, keep_shared=True)
    assert (leads_to(campaign, note), for_players(campaign, note)) == ([king.id], "Stranger")


def test_a_bulk_edit_reads_the_note_that_links_to_them_all_at_most_once(campaign, monkeypatch):
    with campaign.edit("Add") as edit:
        ids = [records.create(edit, "place", f"Place {number}").id for number in range(30)]
    note = add(campaign, "note", "Index", " ".join(f"[[Place {number}]]" for number in range(30)))
    read, rewrite = [], links.rewrite_links
    monkeypatch.setattr(links, "rewrite_links", lambda text, to: read.append(text) or rewrite(text, to))
    records.change_all(campaign, "Trash", ids, trashed=True)
    records.change_all(campaign, "Restore", ids, trashed=False)
    assert note.body not in read
    records.change_all(campaign, "Rename", ids, name="Town")
    assert (read.count(note.body), leads_to(campaign, note)) == (1, ids)


@pytest.mark.parametrize("name", ["Ka`thar", "`Aiea", "Ka``thar`"])
def test_a_backtick_in_a_name_stops_no_link(campaign, name):
    isle, port = add(campaign, "place", "Isle"), add(campaign, "place", "Port")
    note = add(campaign, "note", "Voyage", "From [[Isle]] by [[Port]] to [[Isle]], typed as `[[Isle]]`.")
    change(campaign, isle, name=name)
    assert leads_to(campaign, note) == [isle.id, port.id, isle.id]
    change(campaign, port, name="Haven")
    change(campaign, isle, name="Rock")
    assert body(campaign, note) == "From [[Rock]] by [[Haven]] to [[Rock]], typed as `[[Isle]]`."
