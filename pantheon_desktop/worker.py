"""The far end of a background job. It lives outside `ui` so that its process never loads Qt."""

import pkgutil
from typing import Any

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import DESIGNS


def work(pipe: Any, function: str, arguments: tuple[object, ...], designs: dict[str, Any]) -> None:
    DESIGNS.update(designs)

    def progress(done: int, total: int) -> None:
        pipe.send(("progress", (done, total)))

    try:
        pipe.send(("finished", pkgutil.resolve_name(function)(*arguments, progress=progress)))
    except UserError as error:
        pipe.send(("failed", str(error)))
    except Exception as error:
        from pantheon_desktop.model.error_log import log_error, log_path

        log_error(error)
        pipe.send(("failed", f"Something went wrong, and the work stopped. The details are in {log_path()}"))
