#pragma once
#include "nimbers.h"

static inline uint32_t game_entry(game_position position) {
    uint32_t total = 0;
    for (bool has_more = true; has_more;) {
        game_position part, rest;
        has_more = game_split(position, &part, &rest);
        const uint32_t value = game_value(GAME_MAP, has_more ? part : position);
        if (value == GAME_ABSENT) {
            return value;
        }
        total = game_add(total, value), position = rest;
    }
    return game_is_lost(total) ? GAME_ENTRY_LOST : GAME_ENTRY_WON;
}
