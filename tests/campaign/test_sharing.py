"""Sharing makes secrets of what the GM marked in words of their own."""

from click.testing import CliRunner

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.audience.views import player_view
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.campaign.players import reveals
from pantheon_desktop.cli.main import pantheon
from tests.helpers import add, change

TEXT = "Tall.\n\n## GM Notes\nMARK"


def seen(campaign, name):
    return str(PlayerFilter(campaign.read).record(records.find(campaign, name)))


def test_sharing_many_hides_their_marks_in_one_undo_step_and_says_so(campaign):
    made = [
        add(campaign, "note", "Mill", TEXT),
        add(campaign, "character", "Mara", background="Cook (GM: MARK)"),
    ]
    notices = []
    campaign.notice_listeners.append(notices.extend)
    records.change_all(campaign, "Share", [record.id for record in made], shared=True)
    assert "MARK" not in seen(campaign, "Mill") + seen(campaign, "Mara") and "Tall" in seen(campaign, "Mill")
    assert notices[0] == "In Mill, what was marked “GM Notes” is now a secret." and len(notices) == 2
    campaign.undo()
    assert [campaign.record(record.id) for record in made] == made


def test_a_revealed_section_stays_revealed_while_the_gm_writes_on(campaign):
    note = add(campaign, "note", "Mill", TEXT)
    records.change_all(campaign, "Share", [note.id], shared=True)
    reveals.reveal_block(campaign, note.id, "@body", campaign.record(note.id).body.index("MARK"))
    with campaign.edit("Type") as edit:
        records.update(
            edit, note.id, typed=True, body=f"{campaign.record(note.id).body} again\n## Secrets\nNEW"
        )
    assert "MARK again" in seen(campaign, "Mill") and "NEW" not in seen(campaign, "Mill")


def test_a_players_print_of_an_unshared_record_leaves_its_marked_parts_out(campaign):
    assert player_view(add(campaign, "note", "Mill", TEXT), campaign.read).body == "Tall."


def test_the_command_line_hides_marks_and_says_so(tmp_path):
    Campaign.create(path := tmp_path / "A.pantheon", "pantheon").close()
    for command, *rest, says in (
        ("add", "note", "One", "--share", "--body-file", "-", True),
        ("add", "note", "Two", "--body-file", "-", False),
        ("edit", "Two", "--share", True),
        ("add", "note", "Three", "--share", False),
        ("edit", "Three", "--body-file", "-", True),
    ):
        result = CliRunner().invoke(pantheon, [command, str(path), *rest], input=TEXT)
        assert result.exit_code == 0 and ("“GM Notes” is now a secret" in result.stderr) == says
    with Campaign.open(path) as campaign:
        assert all("MARK" not in seen(campaign, name) for name in ("One", "Two", "Three"))


def test_sharing_again_leaves_open_only_what_was_revealed(campaign):
    note = add(campaign, "note", "Mill", f"{TEXT}\n\n## Yard\nWide.")
    records.change_all(campaign, "Share", [note.id], shared=True)
    reveals.reveal_block(campaign, note.id, "@body", campaign.record(note.id).body.index("MARK"))
    records.change_all(campaign, "Hide", [note.id], shared=False)
    change(campaign, note, body=f"{campaign.record(note.id).body}\n\n## GM Notes\nNEW")
    records.change_all(campaign, "Share", [note.id], shared=True)
    assert "MARK" in seen(campaign, "Mill") and "NEW" not in seen(campaign, "Mill")


def test_a_recap_keeps_what_was_revealed_when_it_is_shared(campaign):
    note = add(campaign, "note", "Mill", "Tall.\n\n**Secret** – it is mortgaged.")
    records.change_all(campaign, "Share", [note.id], shared=True)
    game_sessions.start(campaign, None, [])
    session_id = campaign.session_id
    reveals.reveal_block(campaign, note.id, "@body", campaign.record(note.id).body.index("mortgaged"))
    game_sessions.end(campaign, session_id)
    change(campaign, campaign.record(session_id), body=f"{campaign.record(session_id).body}\n- Secret: NEW")
    records.change_all(campaign, "Share", [session_id], shared=True)
    recap = PlayerFilter(campaign.read).record(campaign.record(session_id)).body
    assert recap.endswith("- Secret – it is mortgaged.")
