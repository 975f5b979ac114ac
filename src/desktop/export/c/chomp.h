#pragma once
#include "counters.h"

// ---- The rules: bite a square and all to its right and below, but never the first. A place is a row.

static inline bool game_next(game_position position, game_walk *walk) {
    for (; walk->place < GAME_PLACES; walk->place++, walk->choice = 0) {
        const unsigned column = walk->choice + (walk->place == 0);
        if (column < game_at(position, walk->place)) {
            walk->left = position;
            for (unsigned row = walk->place; column < game_at(position, row); row++) {
                walk->left -= (game_position)(game_at(position, row) - column) << row * GAME_PLACE_BITS;
            }
            walk->choice++;
            return true;
        }
    }
    return false;
}
