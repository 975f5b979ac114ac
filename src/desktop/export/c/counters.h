#pragma once
#include "places.h"

// An item of a list of numbers in the data.
static inline uint32_t game_listed(game_offset list, game_offset index) {
    return game_number(list + index * GAME_NUMBER_BYTES, GAME_NUMBER_BYTES);
}

// The table has positions with no empty place before the first that is in use.
static inline game_position game_form(game_position position) {
    while (position != 0 && (position & GAME_PLACE_MASK) == 0) {
        position >>= GAME_PLACE_BITS - 1;
        position >>= 1;
    }
    return position;
}

// Parts the first place that is in use from the others, if there are any.
static inline bool game_split(game_position whole, game_position *part, game_position *rest) {
    whole = game_form(whole);
    *part = whole & GAME_PLACE_MASK, *rest = whole ^ *part;
    return *rest != 0;
}
