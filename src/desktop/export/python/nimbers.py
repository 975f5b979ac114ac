"""A table of nimbers."""


def _add(total: int, nimber: int) -> int:
    """The table has each part's nimber. A position is lost if those cancel."""
    return total ^ nimber


def _is_lost(total: int) -> bool:
    return total == 0
