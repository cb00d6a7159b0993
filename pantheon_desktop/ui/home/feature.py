"""Register the home page."""

from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import record_page


@record_page(SETTINGS_ID)
def _home_page() -> type[Page]:
    from pantheon_desktop.ui.home.page import HomePage

    return HomePage
