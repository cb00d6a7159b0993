"""Sharing several records at once."""

from tests.helpers import add, change


def test_what_is_tagged_gm_only_is_passed_over_and_the_same_key_still_hides(gm):
    gm.blank("pantheon")
    for name, tags in (("Lamp", ()), ("Rope", ()), ("Poison", ("GM-only",))):
        change(gm.campaign, add(gm.campaign, "item", name), tags=tags)
    gm.navigate("Items")

    def toggle():
        gm.page.view.selectAll()
        gm.command("toggle_shared")
        return sorted(item.name for item in gm.campaign.read.records(["item"]) if item.shared)

    assert toggle() == ["Lamp", "Rope"] and "1 record stays hidden" in gm.window.statusBar().currentMessage()
    assert toggle() == []
    gm.open("Poison")
    gm.command("toggle_shared")
    assert gm.record("Poison").shared
