class UserError(Exception):
    """Something the GM can act on. The message is shown as it is, and nothing was changed."""


class FileError(UserError):
    """The campaign file cannot be opened, read or written."""


class InUseError(FileError):
    """Another window or command is writing to the campaign file."""
