"""A stand-in for what the exporter writes, so that each other file here can be checked."""

START = 0
PLACES = 1
_PLACE_BITS = 1
_FIRST_NUMBER = 0
IS_MISERE = False
_IS_STRATEGY = False
_HAS_ADVICE = False
_HAS_CYCLES = False
_HAS_REAL_KEYS = False
_KEY_BYTES = 8
_MAP = 0
_APPENDIX = 0
_NUMBER_BYTES = 1

_TAKES = 1
_TAKE_LIST = 0
_IS_RANGE = True
_TAKES_FROM_BOTH = False
VERTICES = 1
_ARC_STARTS = 0
_ARC_ENDS = 0
_PATTERNS = 1
_PATTERN_LIST = 0
_LINES = 0
_LINE_LIST = 0
_NEIGHBOURS = 0
_DROPS_LONE_CELLS = False
_SYMMETRIES = 0
_SYMMETRY_LIST = 0
_STRIDE = 0

_DATA = b""
