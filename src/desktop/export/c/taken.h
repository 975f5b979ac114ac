#pragma once
#include "player.h"

// How much a move takes from a place. For a token, it is not 0 if that is the one that slides.
static inline uint32_t game_taken(game_position position, int move, unsigned place) {
    return game_at(position, place) - game_at(game_play(position, move), place);
}
