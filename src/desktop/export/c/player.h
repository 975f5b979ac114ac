#pragma once
#include "wholes.h"

// ---- Playing.

// The levels. GAME_BEGINNER + n is strength n, on a dial from 0 to 10 where the named ones are 4, 7, 9, 10 and 0.
// Strength 2 moves at random but takes a win at once, and each step up makes one more move in 8 a best one.
enum { GAME_EASY, GAME_MEDIUM, GAME_HARD, GAME_PERFECT, GAME_BEGINNER };

static inline unsigned game_strength(int level) {
    if (level >= GAME_BEGINNER && level <= GAME_BEGINNER + 10) {
        return (unsigned)(level - GAME_BEGINNER);
    }
    return level == GAME_EASY ? 4u : level == GAME_MEDIUM ? 7u : level == GAME_HARD ? 9u : 10u;
}

// What game_reply gives in place of a move. GAME_NOT_COVERED is for a position that the table lacks.
enum { GAME_OVER = -1, GAME_NOT_COVERED = -2, GAME_WRONG_RULES = -3 };

// What game_outcome gives, for the player to move.
enum { GAME_LOST, GAME_WON, GAME_DRAWN };

static inline bool game_is_over(game_position position) {
    game_walk walk;
    game_begin(&walk);
    return !game_next(position, &walk);
}

static inline int game_count_moves(game_position position) {
    int count = 0;
    game_walk walk;
    for (game_begin(&walk); game_next(position, &walk);) {
        count++;
    }
    return count;
}

// Moves count from 0. If there is no such move, the position stays as it is.
static inline game_position game_play(game_position position, int move) {
    game_walk walk;
    for (game_begin(&walk); move >= 0 && game_next(position, &walk); move--) {
        if (move == 0) {
            return walk.left;
        }
    }
    return position;
}

// Twice the worth of a move to a position of this entry, and 1 more if the toy may make it. A near win is worth most,
// and a far loss is worth more than a near one.
#define GAME_DRAW_WORTH (UINT32_C(1) << 29)
#define GAME_WIN_AT_ONCE UINT32_MAX
static inline uint32_t game_grade(uint32_t entry) {
    const uint32_t half = entry >> 2;
    switch (entry == GAME_ABSENT ? -1 : (int)(entry & 3)) {
    case GAME_ENTRY_LOST:
    case GAME_ENTRY_LOST_AND_ONLY_FACED:
        return 2 * (2 * GAME_DRAW_WORTH - half) + ((entry & 3) == GAME_ENTRY_LOST);
    case GAME_ENTRY_DRAWN:
        return 2 * GAME_DRAW_WORTH + (half == 0);
    case GAME_ENTRY_WON:
        return 2 * (1 + half) + 1;
    default:
        return 0;
    }
}

// The outcome of a position of this entry, if a move of this grade is sure to be its best; else GAME_NOT_COVERED.
static inline int game_proved(uint32_t entry, uint32_t best) {
    const uint32_t own = game_grade(entry);
    // Where the toy may move, the human is to move next, and a hint need not keep to the strategy.
    const bool may_play = ((best | own) & 1) != 0;
    if (best / 2 > GAME_DRAW_WORTH && may_play) {
        return GAME_WON;
    }
    if (best / 2 == GAME_DRAW_WORTH && own / 2 == GAME_DRAW_WORTH && may_play) {
        return GAME_DRAWN;
    }
    return own / 2 > GAME_DRAW_WORTH ? (int)GAME_LOST : (int)GAME_NOT_COVERED;
}

// Whether a move that leaves this wins at once: no reply is left, or in misere play, each is the last move.
static inline bool game_is_last_stand(game_position left) {
    bool has_reply = false;
    game_walk walk;
    for (game_begin(&walk); game_next(left, &walk); has_reply = true) {
        if (!GAME_IS_MISERE || !game_is_over(walk.left)) {
            return false;
        }
    }
    return has_reply == GAME_IS_MISERE;
}

// How well a lost toy resists by leaving this: by its replies, up to 255, unless one of those wins at once.
static inline uint32_t game_resistance(game_position left) {
    uint32_t replies = 0;
    game_walk walk;
    for (game_begin(&walk); replies < 255 && game_next(left, &walk); replies++) {
        if (game_is_last_stand(walk.left)) {
            return 0;
        }
    }
    return replies;
}

// 16 random bits.
static inline uint32_t game_roll(uint32_t *seed) {
    uint32_t bits = *seed += UINT32_C(0x9E3779B9);
    bits = (bits ^ bits >> 16) * UINT32_C(0x9E3779B1);
    return (bits ^ bits >> 15) * UINT32_C(0x9E3779B1) >> 16;
}

// The opponent's move, or a negative reason. It chooses at random among equally good moves, and changes the seed,
// which may start as any number.
static inline int game_reply(game_position position, int level, uint32_t *seed) {
    uint32_t own_seed = 0;
    seed = seed != NULL ? seed : &own_seed;
    if (!game_has_its_rules()) {
        return GAME_WRONG_RULES;
    }
    const unsigned eighth = (unsigned)game_roll(seed) >> 13, strength = game_strength(level);
    const bool is_random = eighth + 2 >= strength, is_merciful = eighth / 4 >= strength;
    const uint32_t entry = game_entry(position);
    const bool resists = !GAME_HAS_ADVICE && !is_random && entry == GAME_ENTRY_LOST;
    // To count the replies to every move would take the square of their number, so many moves are only sampled.
    const uint32_t unsampled = resists ? (uint32_t)game_count_moves(position) / 48 : 0;
    uint32_t best_grade = 0, best_tie = 0;
    int best = GAME_OVER, move = 0;
    game_walk walk;
    for (game_begin(&walk); game_next(position, &walk); move++) {
        uint32_t tie = game_roll(seed), grade = is_merciful ? 1 : GAME_WIN_AT_ONCE;
        if (!game_is_last_stand(walk.left)) {
            // To end the game here would lose it, so even a random move or a lost one goes on.
            const bool goes_on = !game_is_over(walk.left);
            grade = !goes_on ? 0 : is_random || resists ? 2 : game_grade(game_entry(walk.left));
            tie |= GAME_HAS_ADVICE && goes_on ? UINT32_C(1) << 16 : 0;
        }
        if (resists && (tie * (1 + unsampled * unsampled)) >> 16 == 0) {
            tie |= game_resistance(walk.left) << 16;
        }
        if (grade > best_grade || (grade == best_grade && tie >= best_tie)) {
            best = move, best_grade = grade, best_tie = tie;
        }
    }
    return best < 0 || is_random || game_proved(entry, best_grade) >= 0 ? best : (int)GAME_NOT_COVERED;
}

// The level to reply at, for an opponent that sees only the last moves of a game: `level` once no more than so many
// are left, and random play before that. It counts them by playing on, each time to the option with most replies.
static inline int game_short_sighted(game_position position, int level, unsigned last_moves) {
    for (; !game_is_over(position); last_moves--) {
        if (last_moves == 0) {
            return game_strength(level) > 2 ? GAME_BEGINNER + 2 : level;
        }
        game_position slowest = position;
        game_walk walk, reply;
        game_begin(&walk);
        for (int move = 0, most = -1; move < 32 && game_next(position, &walk); move++) {
            int replies = 0;
            for (game_begin(&reply); replies < 32 && game_next(walk.left, &reply);) {
                replies++;
            }
            if (replies > most) {
                slowest = walk.left, most = replies;
            }
        }
        position = slowest;
    }
    return level;
}

// A move that GAME_PERFECT would make, and the same one each time.
static inline int game_hint(game_position position) { return game_reply(position, GAME_PERFECT, NULL); }

// GAME_WON, GAME_LOST or GAME_DRAWN for the player to move; or a negative reason.
static inline int game_outcome(game_position position) {
    const int move = game_hint(position);
    if (move < 0) {
        return move != GAME_OVER ? move : GAME_IS_MISERE ? (int)GAME_WON : (int)GAME_LOST;
    }
    const game_position left = game_play(position, move);
    return game_proved(game_entry(position),
                       game_is_last_stand(left) ? GAME_WIN_AT_ONCE : game_grade(game_entry(left)));
}
