#pragma once
#include "counters.h"

// ---- The rules: the data lists the positions in rising order, and the options of each.

static inline game_position game_listed_position(game_offset list, game_offset index) {
    game_position position = 0;
    for (game_offset byte = GAME_POSITION_BYTES; byte-- > 0;) {
        position = position << 8 | game_byte(list + index * GAME_POSITION_BYTES + byte);
    }
    return position;
}

// A position that is not listed has no moves.
static inline bool game_next(game_position position, game_walk *walk) {
    game_offset index = 0;
    for (game_offset end = GAME_POSITIONS; end - index > 1;) {
        const game_offset middle = index + (end - index) / 2;
        *(game_listed_position(GAME_POSITION_LIST, middle) <= position ? &index : &end) = middle;
    }
    const uint32_t arc = game_listed(GAME_ARC_STARTS, index) + walk->choice;
    if (game_listed_position(GAME_POSITION_LIST, index) != position || arc >= game_listed(GAME_ARC_STARTS, index + 1)) {
        return false;
    }
    walk->left = game_listed_position(GAME_ARC_ENDS, (game_offset)arc), walk->choice++;
    return true;
}
