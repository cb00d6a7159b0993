"""Undo and redo, within the scope that has the focus."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.history import CAMPAIGN_SCOPE, Step
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.context import Context


class HasUndoScope:
    """A mixin for a widget in which Undo takes back only its own changes."""

    @property
    def undo_scope(self) -> str:
        """The journal's scope for those changes."""
        raise NotImplementedError


def _scope_of(widget: QWidget | None) -> str:
    while widget:
        if isinstance(widget, HasUndoScope):
            return widget.undo_scope
        widget = widget.parentWidget()
    return CAMPAIGN_SCOPE


def undo_scope(context: Context) -> str:
    """Return the focused text or the fight, if anything has been done there since launch; otherwise everything."""
    campaign, scope = context.campaign, _scope_of(context.widget.focusWidget())
    used = campaign.next_undo(scope, campaign.opened_at) or campaign.next_redo(scope, campaign.opened_at)
    return scope if used else CAMPAIGN_SCOPE


def next_step(context: Context, undoing: bool, scope: str | None = None) -> Step | None:
    """Return the step that Undo or Redo would take."""
    campaign = context.campaign
    find = campaign.next_undo if undoing else campaign.next_redo
    return find(undo_scope(context) if scope is None else scope, campaign.opened_at)


def replay_step(parent: QWidget, bridge: CampaignBridge, step: Step, on_done: Callable[[], object]) -> None:
    """Undo or redo a step, and then call `on_done`. A very large one is left to another process, behind a dialog."""
    campaign = bridge.campaign
    if campaign.writable and not campaign.is_copy and campaign.journal.is_long(step.id):
        from pantheon_desktop.ui.core.long_replay import LongReplayDialog

        LongReplayDialog(parent, bridge, step).begin(on_done)
    else:
        campaign.replay(step)
        on_done()


def replay(context: Context, undoing: bool, scope: str | None = None) -> None:
    """Undo or redo one step, and say which."""
    if step := next_step(context, undoing, scope):
        said = f"{'Undid' if undoing else 'Redid'}: {step.label}"
        replay_step(context.widget, context.bridge, step, lambda: context.bridge.status_message.emit(said))
    elif undoing:
        context.bridge.status_message.emit(
            "Nothing more to undo here since you opened the campaign. Edit ▸ History goes further."
        )
    else:
        context.bridge.status_message.emit("Nothing to redo.")
