"""The package's exceptions. Those that a rule raises pass through as they are."""


class Error(Exception):
    """Any refusal of this package."""


class BadInputError(Error, ValueError):
    """A text is no position, or an argument makes no sense."""


class CanonicalError(BadInputError):
    """A game's `canonical` gives a position whose value differs."""


class OutOfReachError(Error, RuntimeError):
    """The answer is past a limit of size, memory or time, which the message names."""
