"""Reads a table's map."""

from .data import _DATA, _KEY_BYTES

# ---- Reading the table. The library's manual has its format, under "Formats".


def _number(offset: int, count: int) -> int:
    return int.from_bytes(_DATA[offset : offset + count], "little")


def _bits(place: int, count: int) -> int:
    return _number(place >> 3, (place % 8 + count + 7) >> 3) >> place % 8 & (1 << count) - 1


def _look_up(start: int, key: int) -> "int | None":
    """The key's value in the map at this offset."""
    bucket = mixed = stored_key = stored_bits = 0
    for masks in range(start + 16, start + 16 + 3 * _KEY_BYTES, 3):
        indexed, stored, fixed = _DATA[masks : masks + 3]
        byte, key = key & 255, key >> 8
        if byte & ~(indexed | stored) != fixed:
            return None
        mixed = (mixed ^ byte & stored) * 0x9E3779B1 & 0xFFFFFFFF
        while indexed:
            bucket = bucket << 1 | (1 if byte & indexed & -indexed else 0)
            indexed &= indexed - 1
        while stored:
            stored_key |= (1 if byte & stored & -stored else 0) << stored_bits
            stored, stored_bits = stored & stored - 1, stored_bits + 1
    is_array, index_bits, value_bits, count_bits = _DATA[start : start + 4]
    bucket ^= mixed >> 32 - index_bits
    entry = 8 * start + _number(start + 12, 4)
    if is_array:
        # An array has one more than each value.
        cell = _bits(entry + bucket * value_bits, value_bits)
        return cell - 1 if cell else None
    earlier = _bits(8 * (start + 16 + 3 * _KEY_BYTES) + bucket // 32 * count_bits, count_bits)
    place = 8 * start + _number(start + 8, 4) + earlier + bucket // 32 * 32
    entry += earlier * (stored_bits + value_bits)
    # In the sizes, a 1 is an entry and a 0 ends a bucket.
    buckets_before = bucket % 32
    while buckets_before >= 0:
        if not _DATA[place >> 3] >> place % 8 & 1:
            buckets_before -= 1
        elif buckets_before == 0 and _bits(entry, stored_bits) == stored_key:
            return _bits(entry + stored_bits, value_bits)
        else:
            entry += stored_bits + value_bits
        place += 1
    return None
