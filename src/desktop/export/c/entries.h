#pragma once
#include "takes.h"

// ---- What the table says of a position: its entry. The two lowest bits are one of these, and the others are half the
// moves to the end. The toy may have to move from a position that is only faced, but must not move to one. A drawn
// position is only faced if its other bits are 1.

enum { GAME_ENTRY_LOST, GAME_ENTRY_WON, GAME_ENTRY_LOST_AND_ONLY_FACED, GAME_ENTRY_DRAWN };

static inline uint32_t game_value(game_offset map, game_position position) {
    uint8_t key[GAME_KEY_BYTES];
    game_pack(GAME_HAS_REAL_KEYS ? position : game_form(position), key);
    return game_look_up(map, key);
}
