#pragma once
#include "own_rules.h"

// ---- The rules: your own, in GAME_RULES.

static inline game_position game_start(void) {
    const game_position start = {GAME_START_WORDS};
    return start;
}

// Goes through the moves of a position. `left` is what the last of them leaves.
typedef struct {
    game_position left;
    uint64_t move;
    bool has_begun;
} game_walk;

static inline void game_begin(game_walk *walk) { walk->move = 0, walk->has_begun = false; }

static inline bool game_next(game_position position, game_walk *walk) {
    const uint64_t last = walk->move;
    if (!GAME_RULES.next_move(GAME_RULES.context, position.words, walk->has_begun ? &last : NULL, &walk->move)) {
        return false;
    }
    walk->left = position, walk->has_begun = true;
    GAME_RULES.play(GAME_RULES.context, walk->left.words, walk->move);
    return true;
}

// Your own number for a move; 0 if there is no such move.
static inline uint64_t game_own_move(game_position position, int move) {
    game_walk walk;
    for (game_begin(&walk); move >= 0 && game_next(position, &walk); move--) {
        if (move == 0) {
            return walk.move;
        }
    }
    return 0;
}

static inline game_position game_form(game_position position) {
    if (GAME_RULES.canonical != NULL) {
        GAME_RULES.canonical(GAME_RULES.context, position.words);
    }
    return position;
}

static inline bool game_split(game_position whole, game_position *part, game_position *rest) {
    for (unsigned word = 0; word < GAME_WORDS; word++) {
        part->words[word] = rest->words[word] = 0;
    }
    return GAME_RULES.split != NULL && GAME_RULES.split(GAME_RULES.context, whole.words, part->words, rest->words);
}

static inline void game_pack(game_position position, uint8_t *key) {
    for (unsigned byte = 0; byte < GAME_KEY_BYTES; byte++) {
        key[byte] = 0;
        if (byte / 8 < GAME_WORDS) {
            key[byte] = (uint8_t)position.words[byte / 8];
            position.words[byte / 8] >>= 8;
        }
    }
}

static inline uint32_t game_mix(uint32_t hash, uint8_t byte) {
    hash = (hash ^ byte) * UINT32_C(0x9E3779B1);
    return hash ^ hash >> 15;
}

// Plays on from a position by the highest hash, and adds the hashes of the options on the way to `sum`.
static inline uint32_t game_fingerprint(game_position position, uint32_t sum) {
    unsigned options_left = 128;
    for (bool goes_on = true; goes_on;) {
        if (GAME_RULES.is_valid != NULL && !GAME_RULES.is_valid(GAME_RULES.context, position.words)) {
            break;
        }
        const game_position from = position;
        const uint32_t seed = sum = game_mix(sum, 1);
        uint32_t highest = 0;
        game_walk walk;
        goes_on = false;
        for (game_begin(&walk); options_left > 0 && game_next(from, &walk); options_left--) {
            uint8_t key[GAME_KEY_BYTES];
            uint32_t hash = seed;
            game_pack(walk.left, key);
            for (unsigned byte = 0; byte < GAME_KEY_BYTES; byte++) {
                hash = game_mix(hash, key[byte]);
            }
            if (hash >= highest) {
                position = walk.left, highest = hash, goes_on = true;
            }
            sum += hash;
        }
    }
    return sum;
}

// Whether the rules still play as they did when the table was built, in a few lines of play.
static inline bool game_has_its_rules(void) {
    static bool has_passed = false;
    uint32_t sum = 0;
    for (game_offset witness = 0; !has_passed && witness != GAME_WITNESSES; witness++) {
        game_position position;
        for (game_offset word = 0; word < GAME_WORDS; word++) {
            const game_offset offset = GAME_WITNESS_LIST + witness * GAME_KEY_BYTES + 8 * word;
            position.words[word] = (uint64_t)game_number(offset + 4, 4) << 32 | game_number(offset, 4);
        }
        sum = game_fingerprint(position, sum);
    }
    has_passed = has_passed || sum == GAME_FINGERPRINT;
    return has_passed;
}
