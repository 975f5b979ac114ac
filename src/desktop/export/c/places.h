#pragma once
#include "map.h"

// ---- The board. Each place has GAME_PLACE_BITS of a position, from the lowest up.

#define GAME_PLACE_MASK ((((game_position)1 << (GAME_PLACE_BITS - 1)) - 1) * 2 + 1)

static inline game_position game_start(void) { return GAME_START; }

// What stands on a place; 0 if there is no such place.
static inline uint32_t game_at(game_position position, unsigned place) {
    if (place >= GAME_PLACES) {
        return 0;
    }
    return (uint32_t)(position >> place * GAME_PLACE_BITS & GAME_PLACE_MASK) - GAME_FIRST_NUMBER;
}

// Goes through the moves of a position. `left` is what the last of them leaves.
typedef struct {
    game_position left;
    unsigned place, choice;
} game_walk;

static inline void game_begin(game_walk *walk) { walk->left = 0, walk->place = 0, walk->choice = 0; }

static inline void game_pack(game_position position, uint8_t *key) {
    for (unsigned byte = 0; byte < GAME_KEY_BYTES; byte++, position >>= 8) {
        key[byte] = (uint8_t)position;
    }
}

// The rules are in this file, so the table is always for them.
static inline bool game_has_its_rules(void) { return true; }
