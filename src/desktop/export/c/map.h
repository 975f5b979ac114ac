#pragma once
#include "data.h"

// ---- Reading the table. The library's manual has its format, under "Formats".

#define GAME_ABSENT UINT32_MAX

static inline uint32_t game_number(game_offset offset, uint8_t bytes) {
    uint32_t number = 0;
    while (bytes-- > 0) {
        number = number << 8 | game_byte(offset + bytes);
    }
    return number;
}

static inline bool game_bit(game_offset place) { return (game_byte(place / 8) >> (place % 8) & 1) != 0; }

static inline uint32_t game_bits(game_offset place, uint8_t count) {
    uint32_t number = 0;
    while (count-- > 0) {
        number = number << 1 | game_bit(place + count);
    }
    return number;
}

// Whether the entry that starts at this bit is the key's.
static inline bool game_stores(game_offset map, game_offset place, const uint8_t *key) {
    for (game_offset byte = 0; byte < GAME_KEY_BYTES; byte++) {
        for (unsigned left = game_byte(map + 17 + 3 * byte); left != 0; left &= left - 1) {
            if (((key[byte] & left & (0u - left)) != 0) != game_bit(place++)) {
                return false;
            }
        }
    }
    return true;
}

// The key's value in the map at this offset, or GAME_ABSENT.
static inline uint32_t game_look_up(game_offset map, const uint8_t *key) {
    game_offset bucket = 0;
    uint32_t hash = 0;
    for (game_offset byte = 0, masks = map + 16; byte < GAME_KEY_BYTES; byte++, masks += 3) {
        const unsigned indexed = game_byte(masks), stored = game_byte(masks + 1);
        if ((key[byte] & ~(indexed | stored)) != game_byte(masks + 2)) {
            return GAME_ABSENT;
        }
        hash = (hash ^ (key[byte] & stored)) * UINT32_C(0x9E3779B1);
        for (unsigned left = indexed; left != 0; left &= left - 1) {
            bucket = bucket << 1 | ((key[byte] & left & (0u - left)) != 0);
        }
    }
    bucket ^= (game_offset)(hash >> 1 >> (31 - game_byte(map + 1)));
    const uint8_t value_bits = game_byte(map + 2), count_bits = game_byte(map + 3);
    game_offset entry = 8 * map + (game_offset)game_number(map + 12, 4);
    if (game_byte(map) != 0) {
        // An array has one more than each value.
        return game_bits(entry + bucket * value_bits, value_bits) - 1;
    }
    const game_offset stored_bits = (game_offset)game_number(map + 4, 4), counts = 8 * (map + 16 + 3 * GAME_KEY_BYTES);
    const game_offset earlier = (game_offset)game_bits(counts + bucket / 32 * count_bits, count_bits);
    game_offset place = 8 * map + (game_offset)game_number(map + 8, 4) + earlier + bucket / 32 * 32;
    entry += earlier * (stored_bits + value_bits);
    // In the sizes, a 1 is an entry and a 0 ends a bucket.
    for (game_offset buckets_before = bucket % 32;; place++) {
        if (game_bit(place)) {
            if (buckets_before == 0 && game_stores(map, entry, key)) {
                return game_bits(entry + stored_bits, value_bits);
            }
            entry += stored_bits + value_bits;
        } else if (buckets_before-- == 0) {
            return GAME_ABSENT;
        }
    }
}
