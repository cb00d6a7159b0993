"""The picture in docs/backups.md."""

from pantheon_desktop.campaign.maintenance import backups
from tests.campaign.operations import Player


def take(gm, docs):
    campaign = gm.sample("ionian-boar").campaign
    for operation, reason in (("generate", "closing"), ("award", "import"), ("fight", "working")):
        Player(campaign, 4).play(operation)
        backups.back_up(campaign.path, reason)
    gm.command("show_backups")
    gm.dialog.grab().save(str(docs / "backups.png"))
    gm.dialog.reject()
