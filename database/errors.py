"""The one kind of error that is shown to users without a traceback."""


class WordweftError(ValueError):
    """Something that the user can put right. The message names the cause and the cure."""


class UnavailableError(WordweftError):
    """The database cannot serve now, and the same request may succeed later."""
