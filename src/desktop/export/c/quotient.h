#pragma once
#include "entries.h"

// The table has each part's element in the game's misere quotient. Their product tells who wins.
static inline uint32_t game_quotient_cell(uint32_t element, uint32_t column) {
    const uint8_t bytes = game_number(GAME_APPENDIX, 2) > 256 ? 2 : 1;
    const uint32_t cell = element * (2u + game_byte(GAME_APPENDIX + 2)) + column;
    return game_number(GAME_APPENDIX + 3 + (game_offset)cell * bytes, bytes);
}

// An element is its parent times its last generator.
static inline uint32_t game_add(uint32_t total, uint32_t value) {
    for (uint32_t element = value / 2; element != 0; element = game_quotient_cell(element, 1)) {
        total = game_quotient_cell(total, 2 + game_quotient_cell(element, 0) / 2);
    }
    return total;
}

static inline bool game_is_lost(uint32_t total) { return game_quotient_cell(total, 0) % 2 == 1; }
