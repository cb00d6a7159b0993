"""Which heroes meet the divine condition that a record sets."""

from pantheon_desktop.campaign.play import standing
from pantheon_desktop.rules.divine.bands import band
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.widgets import Label


class ConditionResult(Label):
    """Ranks the heroes who meet the condition, under its fields."""

    def __init__(self, binding: Binding) -> None:
        super().__init__(ink="gm", wrap=True)
        self._binding = binding

    def display(self) -> None:
        campaign = self._binding.campaign
        met = standing.party_meeting(campaign, self._binding.record)
        names = (
            f"{at}. {hero.title} ({band(value, campaign.rules)})"
            for at, (hero, value) in enumerate(met or (), 1)
        )
        self.set_text_or_hide("" if met is None else "   ".join(names) or "None of the party meets this.")
