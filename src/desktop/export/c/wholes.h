#pragma once
#include "entries.h"

// The table has whole positions.
static inline uint32_t game_entry(game_position position) {
    const uint32_t entry = game_value(GAME_MAP, position);
    if (entry != GAME_ABSENT || !GAME_HAS_CYCLES) {
        return entry;
    }
    const uint32_t drawn = game_value(GAME_APPENDIX, position);
    return drawn == GAME_ABSENT ? drawn : drawn << 2 | GAME_ENTRY_DRAWN;
}
