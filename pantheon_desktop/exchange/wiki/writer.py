"""The players' website as an export format."""

from pantheon_desktop.audience.player_world import PlayerWorld
from pantheon_desktop.exchange.pipeline.output.export_contents import ExportContents, Files
from pantheon_desktop.exchange.wiki import files, site


def write(contents: ExportContents) -> Files:
    assert isinstance(contents.read, PlayerWorld)
    yield from site.build(contents.read, contents.progress).items()
    yield from files.shared_files(contents.read)
