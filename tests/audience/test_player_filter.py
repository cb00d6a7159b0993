import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.audience.views import LinkResolver, gm_view, player_view
from pantheon_desktop.campaign.pictures import keep_picture
from pantheon_desktop.markup.links import find_links, link_to
from pantheon_desktop.markup.revealing import unmarked
from pantheon_desktop.markup.secrets import public_text
from tests.audience.world import known, picture
from tests.helpers import add, change


@pytest.mark.parametrize(
    ("written", "left"),
    [
        ("A\n\n> [!secret]\n> x\n\nB", "A\n\nB"),
        ("a %%x%% b", "a b"),
        ("a\n%%x%%\nb", "a\nb"),
        ("- a\n- %%x%%\n- b", "- a\n- b"),
        ("- a\n- %%x%%", "- a"),
        ("> a\n> %%x%%\n> b", "> a\n> b"),
        ("a %%x%% %%y%% <!-- z -->\n\n%%w%% b", "a\n\nb"),
        ("- a %%x%%\n  - b", "- a\n  - b"),
    ],
)
def test_no_gap_shows_where_a_secret_was(written, left):
    assert public_text(written) == left


paragraphs = st.lists(st.sampled_from(["Words.", "## Head", "- a\n- b", "| a |\n|---|\n| 1 |"]), max_size=5)


@given(paragraphs, st.integers(0, 5), st.sampled_from(["> [!secret]\n> x", "%%x\n\ny%%", "<!-- x -->"]))
def test_a_secret_paragraph_changes_nothing(parts, at, secret):
    assert public_text("\n\n".join([*parts[:at], secret, *parts[at:]])) == "\n\n".join(parts)


@pytest.mark.parametrize(
    ("secret", "opened"),
    [
        ("> [!secret]\n> One\n> two", "One\ntwo"),
        ("> [!GM]- Title\n> One", "Title\nOne"),
        ("[!secret] in a line\nand on", "in a line\nand on"),
        ("- [!secret] an item", "- an item"),
        ("> [!secret]\n> One\n> > [!secret]\n> > Two", "One\n> [!secret]\n> Two"),
    ],
)
def test_unmarking_a_secret(secret, opened):
    assert unmarked(secret) == opened


def test_only_a_link_to_a_shared_record_by_its_own_name_stays_a_link(campaign):
    change(campaign, add(campaign, "character", "Duke", shared=True), aliases=("The Mask",))
    add(campaign, "character", "Spy")
    text = "[[Duke#His crimes]], [[The Mask]], [[Spy|a beggar]], [[Nobody]], `[[Spy|code]]`"
    shown = PlayerFilter(campaign.read, campaign.read.resolve).text(text)
    assert shown == "[[Duke]], The Mask, a beggar, Nobody, `code`"


def test_a_comment_in_a_name_stays_out_of_links_to_it():
    assert link_to("Duke %%the traitor%%", "0123456789", False).words == "Duke"


def test_namesakes_keep_their_own_links_under_new_ids(campaign):
    hidden, first, second = (add(campaign, "note", "Arges", str(n), shared=n > 0) for n in range(3))
    text = " ".join(f"[[Arges^{record.short_id}]]" for record in (hidden, first, second))
    add(campaign, "note", "Index", text, shared=True)
    world = known(campaign)
    index = world.get(world.named("Index")[0].id)
    assert [world.get(world.resolve(link).id).body for link in find_links(index.body)] == ["1", "2"]
    assert not any(record.short_id in repr(world.records()) for record in (hidden, first, second))


def test_only_the_pictures_in_sight_can_be_had(campaign):
    seen, unseen = (keep_picture(campaign, picture(60, 40, seed)) for seed in (1, 2))
    add(campaign, "note", "N", f"![](picture:{seen})\n\n> [!secret]\n> ![](picture:{unseen})", shared=True)
    world = known(campaign)
    key = world.records()[0].body.removeprefix("![](picture:").removesuffix(")")
    assert world.picture(key)[0].startswith(b"\xff\xd8")
    assert [world.picture(unseen), world.thumbnail(unseen), world.picture(seen)] == [None] * 3


def test_views_keep_links_under_the_callers_keys(campaign):
    keys = {add(campaign, "note", "Open", shared=True).id: "1", add(campaign, "note", "Shut").id: "2"}
    note, linker = (
        add(campaign, "note", "N", "[[Open]] [[Shut|it]]"),
        LinkResolver(campaign.read.resolve, keys.get),
    )
    assert player_view(note, campaign.read, linker).body == "[[1|Open]] it"
    assert gm_view(note, campaign.read, linker).body == "[[1|Open]] [[2|it]]"
