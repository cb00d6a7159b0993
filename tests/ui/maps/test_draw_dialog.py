from pantheon_desktop.campaign import records


def drawn(gm):
    gm.qtbot.waitUntil(lambda: gm.dialog.preview.drawn is not None, timeout=60_000)
    return gm.dialog.preview.drawn


def test_a_map_is_previewed_rerolled_kept_and_undone(gm):
    campaign = gm.blank("pantheon").campaign
    for name in ("Orm", "The Pale Isles", "Vey"):
        records.add(campaign, "nation", name)
    gm.command("draw_world_map")
    dialog = gm.dialog
    assert not dialog.ok.isEnabled()
    first = drawn(gm)
    gm.click("Reroll", dialog)
    gm.tick(dialog.nations.model().index(2, 0), False)
    assert not dialog.ok.isEnabled()
    second = drawn(gm)
    assert second.picture != first.picture
    assert [nation.land for nation in second.request.nations] == ["", "islands"]
    assert dialog.summary.text() == f"Adds {len(second.provinces)} provinces and {len(second.places)} places."
    assert not campaign.read.summaries(["place", "map"])
    gm.click("Keep this map", dialog)
    assert {pin.title for pin in gm.page.workspace.view.pins} == {place.name for place in second.places}
    assert not any(entry.shared for entry in campaign.read.summaries(["place", "map"]))
    assert "portrait" not in gm.record("Vey").fields
    gm.command("undo")
    assert not campaign.read.summaries(["place", "map"])
