"""Register the game session's page, the log dock and their commands."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.docks import dock
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import record_page
from pantheon_desktop.ui.game_sessions.log_dock import LogDock
from pantheon_desktop.ui.sheet.record_parts import FooterPart, footer_part


@dock("Log")
def _log_dock(context: Context) -> tuple[QWidget, QWidget]:
    contents = LogDock(context.bridge)
    return contents, contents.heading


@record_page("session")
def _game_session_page() -> type[Page]:
    from pantheon_desktop.ui.game_sessions.page import GameSessionPage

    return GameSessionPage


def session_title(context: Context) -> str:
    return "End the game session" if context.campaign.session_id else "Start a game session…"


@command("Play", "Start or end the game session", live_title=session_title)
def toggle_session(context: Context) -> None:
    if running := context.campaign.session_id:
        from pantheon_desktop.campaign.play import game_sessions

        game_sessions.end(context.campaign, running)
        if not context.tabs.location.startswith("run:"):  # The evening's page shows the recaps itself.
            context.bridge.go(record_location(running))
            context.bridge.status_message.emit(
                "The game session is over. Both recaps are further down its page."
            )
        context.run_command("play_world_turn")
    else:
        from pantheon_desktop.ui.game_sessions.dialogs import StartDialog

        StartDialog(context.widget, context.campaign, None).open()


@footer_part(order=40)
def _appearances_footer() -> type[FooterPart]:
    from pantheon_desktop.ui.game_sessions.footer import AppearancesFooter

    return AppearancesFooter
