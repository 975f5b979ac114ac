#pragma once
#include "counters.h"

// ---- The rules: take some counters from a heap. In Wythoff's game, a last place stands for both heaps.

static inline bool game_next(game_position position, game_walk *walk) {
    for (; walk->place < GAME_PLACES + GAME_TAKES_FROM_BOTH; walk->place++, walk->choice = 0) {
        const bool is_both = GAME_TAKES_FROM_BOTH && walk->place == GAME_PLACES;
        const unsigned first = is_both ? 0 : walk->place, last = is_both ? 1 : walk->place;
        if (walk->choice + 1 > GAME_TAKES) {
            continue;
        }
        const uint32_t take = GAME_IS_RANGE ? game_listed(GAME_TAKE_LIST, 0) + walk->choice
                                            : game_listed(GAME_TAKE_LIST, (game_offset)walk->choice);
        if (take <= game_at(position, first) && take <= game_at(position, last)) {
            const game_position taken = take;
            walk->left = position - (taken << first * GAME_PLACE_BITS | taken << last * GAME_PLACE_BITS);
            walk->choice++;
            return true;
        }
    }
    return false;
}
