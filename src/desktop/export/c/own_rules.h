// What data.h stands in for, in a game of callbacks.
#pragma once
#include "grundy.h"

#define GAME_WORDS 1u
#define GAME_START_WORDS                                                                                               \
    { 0 }
#define GAME_RULES own_rules

typedef struct {
    uint64_t words[GAME_WORDS];
} game_position;

extern const grundy_callbacks own_rules;

#include "map.h"
