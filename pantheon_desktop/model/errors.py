"""The errors whose messages are written for the GM."""


class UserError(Exception):
    """Something the GM can act on. The message is shown as it is, and nothing was changed."""


class UnknownFormatError(UserError):
    """A file is sound, but holds nothing that any importer knows."""


class FileError(UserError):
    """The campaign file cannot be opened, read or written."""


class InUseError(FileError):
    """Another window or command is writing to the campaign file."""


class DamagedError(FileError):
    """The campaign file is not sound. A backup or a salvage may help."""


class MovedError(FileError):
    """Another program has replaced or removed the open campaign file, or its drive has gone."""


class UnwritableError(FileError):
    """The disk is full or will not be written to. Another might do."""


class UnreachableError(UnwritableError):
    """Reading or writing failed on the drive itself."""
