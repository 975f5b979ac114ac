#pragma once
#include "counters.h"

// ---- The rules: slide a token along an arc. A place is a token, and holds one more than its vertex.

static inline bool game_next(game_position position, game_walk *walk) {
    for (; walk->place < GAME_PLACES; walk->place++, walk->choice = 0) {
        const uint32_t from = game_at(position, walk->place);
        if (from >= GAME_VERTICES) {
            continue;
        }
        const uint32_t arc = game_listed(GAME_ARC_STARTS, (game_offset)from) + walk->choice;
        if (arc < game_listed(GAME_ARC_STARTS, (game_offset)from + 1)) {
            const game_position change = (from + 1) ^ (game_listed(GAME_ARC_ENDS, (game_offset)arc) + 1);
            walk->left = position ^ change << walk->place * GAME_PLACE_BITS;
            walk->choice++;
            return true;
        }
    }
    return false;
}
