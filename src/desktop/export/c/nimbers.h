#pragma once
#include "entries.h"

// The table has each part's nimber. A position is lost if those cancel.
static inline uint32_t game_add(uint32_t total, uint32_t nimber) { return total ^ nimber; }

static inline bool game_is_lost(uint32_t total) { return total == 0; }
