"""Running an evening from its page, in the real window."""

from benchmarks.window_probe import Probe, application
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.play import evening, game_sessions

SCENES = 12
TARGETS = {
    "Open the evening": (1, 1.5),
    "The next scene": (1 / 2, 1),
    "Tick a rumour": (1 / 3, 1 / 2),
    "Open the party's skills": (1 / 3, 1 / 2),
    "End the evening, to its recap": (1, 2),
}


def _adventure(probe):
    campaign = probe.campaign
    people, places = (campaign.read.summaries([shelf], 60) for shelf in ("character", "place"))
    rumours = [{"name": f"A rumour about [[{entry.name}]]", "truth": "False"} for entry in people[:SCENES]]
    with campaign.edit("Add an adventure") as edit:
        adventure = records.create(edit, "adventure", "An adventure to time", {"rumours": rumours})
        for at in range(SCENES):
            place = campaign.record(probe.random.choice(places).id)
            cast = [{"who": entry.id, "wants": "a way out"} for entry in probe.random.sample(people, 4)]
            fields = {"order": at, "place": place.id, "cast": cast}
            records.create(edit, "scene", f"Timed scene {at}", fields, place.body, parent=adventure.id)
    return adventure


def measure(path, seed):
    application()
    probe = Probe(path, seed)
    window, campaign, adventure = probe.window, probe.campaign, _adventure(probe)
    probe.time("Open the evening", probe.bridge.go, f"run:{adventure.id}")
    page = window.tabs.page
    for at in range(SCENES):
        probe.time("The next scene", page.onward.click)
        probe.time("Tick a rumour", evening.mark_heard, campaign, adventure.id, "rumours", at, True)
        probe.time("Open the party's skills", window.run_command, "roll_skill")
        window.dice.entry.setFocus()
    probe.time("End the evening, to its recap", game_sessions.end, campaign, campaign.session_id)
    window.close()
    return probe.times
