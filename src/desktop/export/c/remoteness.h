#pragma once
#include "player.h"

// The moves that play lasts if the winner hurries and the loser holds out; negative if it is drawn or not covered.
static inline int32_t game_remoteness(game_position position) {
    const int outcome = game_outcome(position);
    if (outcome == GAME_DRAWN || outcome < 0 || game_is_over(position)) {
        return outcome == GAME_DRAWN ? -1 : outcome < 0 ? outcome : 0;
    }
    const uint32_t own = game_entry(position);
    if (own != GAME_ABSENT) {
        return (int32_t)(own >> 2) * 2 + ((outcome == GAME_WON) != GAME_IS_MISERE);
    }
    const game_position lost = game_play(position, game_hint(position));
    const uint32_t half = game_is_last_stand(lost) ? 0 : game_entry(lost) >> 2;
    // A strategy may lack the move that wins soonest.
    return GAME_IS_STRATEGY && half > 0 ? (int32_t)GAME_NOT_COVERED : (int32_t)half * 2 + GAME_IS_MISERE + 1;
}
