// A perfect opponent in one file: the rules, a table and a player. Whoever moves last wins.
// It was written by grundy, and is yours under the MIT or the Apache-2.0 licence.
// Game: `chomp 6x8`
// Made by: `grundy export chomp 6x8 --format arduino --output chomp.h`
// A place is a row, from the poisoned one on, and what stands on it is its length.
//
// Include it, and play:
//
//   chomp_position position = chomp_start();
//   int moves = chomp_count_moves(position);                // 0 once the game is over
//   position = chomp_play(position, 0);                     // moves count from 0
//   int move = chomp_reply(position, CHOMP_PERFECT, &seed);  // or CHOMP_BEGINNER, CHOMP_EASY, CHOMP_MEDIUM or CHOMP_HARD
//
// `seed` is any uint32_t. A reply is negative if there is none to give. chomp_hint gives a best move, and chomp_outcome
// who wins.
// For a display, chomp_at tells what stands on a place, and chomp_taken what a move takes from one.

#ifndef CHOMP_24A0BCDB_H
#define CHOMP_24A0BCDB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t chomp_position;
typedef unsigned chomp_offset;

#define CHOMP_START 0x888888u
#define CHOMP_ROWS 6u
#define CHOMP_COLUMNS 8u
#define CHOMP_PLACES 6u
#define CHOMP_PLACE_BITS 4u
#define CHOMP_FIRST_NUMBER 0u
#define CHOMP_NUMBER_BYTES 1u
#define CHOMP_MAP 0u
#define CHOMP_APPENDIX 344u
#define CHOMP_KEY_BYTES 8u
#define CHOMP_IS_MISERE false
#define CHOMP_IS_STRATEGY false
#define CHOMP_HAS_ADVICE false
#define CHOMP_HAS_CYCLES false
#define CHOMP_HAS_REAL_KEYS false

#if defined(__AVR__)
#include <avr/pgmspace.h>
#elif defined(ESP8266)
#include <pgmspace.h>
#endif

#if defined(__AVR__) && FLASHEND > 0xFFFF
// A pointer reaches only the first 64 KiB, which are left to the data that needs one.
#define CHOMP_IN_FLASH __attribute__((__section__(".progmemx.chomp_data")))
#define CHOMP_READ(array, index) pgm_read_byte_far(pgm_get_far_address(array) + (index))
#elif defined(__AVR__) || defined(ESP8266)
#define CHOMP_IN_FLASH PROGMEM
#define CHOMP_READ(array, index) pgm_read_byte(&(array)[index])
#else
#define CHOMP_IN_FLASH
#define CHOMP_READ(array, index) ((array)[index])
#endif

static const uint8_t chomp_data_0[344] CHOMP_IN_FLASH = {
    0, 7, 0, 8, 15, 0, 0, 0, 96, 1, 0, 0, 110, 2, 0, 0, 127, 128, 0, 0, 255, 0, 0,
    119, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 37, 69, 102, 25, 104,
    117, 217, 157, 181, 29, 99, 107, 106, 140, 59, 90, 101, 47, 36, 231, 69, 211, 165, 84, 43, 229, 149, 212,
    154, 205, 86, 183, 108, 171, 214, 164, 146, 35, 202, 140, 36, 34, 49, 34, 157, 217, 222, 72, 70, 4, 102,
    20, 18, 0, 17, 103, 70, 96, 52, 137, 8, 0, 0, 68, 0, 69, 128, 136, 192, 68, 98, 34, 48, 3,
    8, 0, 136, 40, 172, 54, 70, 220, 34, 9, 0, 64, 0, 64, 51, 52, 34, 226, 13, 72, 36, 20, 129,
    17, 128, 85, 34, 2, 136, 104, 144, 8, 208, 36, 137, 168, 21, 129, 1, 0, 0, 208, 74, 18, 145, 184,
    42, 69, 0, 68, 164, 119, 4, 17, 64, 68, 64, 68, 80, 197, 41, 145, 156, 37, 106, 36, 4, 128, 170,
    146, 136, 240, 170, 32, 146, 16, 0, 0, 0, 204, 10, 51, 130, 162, 45, 26, 65, 34, 49, 2, 60, 27,
    0, 0, 6, 0, 35, 64, 171, 129, 68, 130, 70, 16, 145, 168, 73, 28, 109, 68, 4, 52, 155, 162, 68,
    68, 64, 34, 32, 2, 152, 153, 16, 0, 137, 4, 0, 128, 153, 129, 0, 96, 36, 17, 0, 16, 145, 68,
    0, 102, 18, 87, 92, 179, 137, 72, 178, 102, 34, 1, 196, 154, 208, 72, 172, 132, 104, 146, 136, 4, 0,
    192, 140, 52, 0, 164, 25, 72, 36, 143, 38, 85, 155, 187, 206, 12, 64, 0, 96, 196, 181, 17, 136, 4,
    102, 6, 85, 147, 136, 128, 209, 128, 6, 32, 2, 48, 43, 145, 0, 138, 4, 2, 128, 17, 73, 205, 0,
    0, 64, 36, 169, 217, 220, 145, 38, 2, 36, 9, 51, 87, 205, 132, 104, 90, 2, 152, 145, 88, 17,
};

static inline uint8_t chomp_byte(chomp_offset offset) {
    return CHOMP_READ(chomp_data_0, offset % 16384u);
}

// ---- Reading the table. The library's manual has its format, under "Formats".

#define CHOMP_ABSENT UINT32_MAX

static inline uint32_t chomp_number(chomp_offset offset, uint8_t bytes) {
    uint32_t number = 0;
    while (bytes-- > 0) {
        number = number << 8 | chomp_byte(offset + bytes);
    }
    return number;
}

static inline bool chomp_bit(chomp_offset place) { return (chomp_byte(place / 8) >> (place % 8) & 1) != 0; }

static inline uint32_t chomp_bits(chomp_offset place, uint8_t count) {
    uint32_t number = 0;
    while (count-- > 0) {
        number = number << 1 | chomp_bit(place + count);
    }
    return number;
}

// Whether the entry that starts at this bit is the key's.
static inline bool chomp_stores(chomp_offset map, chomp_offset place, const uint8_t *key) {
    for (chomp_offset byte = 0; byte < CHOMP_KEY_BYTES; byte++) {
        for (unsigned left = chomp_byte(map + 17 + 3 * byte); left != 0; left &= left - 1) {
            if (((key[byte] & left & (0u - left)) != 0) != chomp_bit(place++)) {
                return false;
            }
        }
    }
    return true;
}

// The key's value in the map at this offset, or CHOMP_ABSENT.
static inline uint32_t chomp_look_up(chomp_offset map, const uint8_t *key) {
    chomp_offset bucket = 0;
    uint32_t hash = 0;
    for (chomp_offset byte = 0, masks = map + 16; byte < CHOMP_KEY_BYTES; byte++, masks += 3) {
        const unsigned indexed = chomp_byte(masks), stored = chomp_byte(masks + 1);
        if ((key[byte] & ~(indexed | stored)) != chomp_byte(masks + 2)) {
            return CHOMP_ABSENT;
        }
        hash = (hash ^ (key[byte] & stored)) * UINT32_C(0x9E3779B1);
        for (unsigned left = indexed; left != 0; left &= left - 1) {
            bucket = bucket << 1 | ((key[byte] & left & (0u - left)) != 0);
        }
    }
    bucket ^= (chomp_offset)(hash >> 1 >> (31 - chomp_byte(map + 1)));
    const uint8_t value_bits = chomp_byte(map + 2), count_bits = chomp_byte(map + 3);
    chomp_offset entry = 8 * map + (chomp_offset)chomp_number(map + 12, 4);
    if (chomp_byte(map) != 0) {
        // An array has one more than each value.
        return chomp_bits(entry + bucket * value_bits, value_bits) - 1;
    }
    const chomp_offset stored_bits = (chomp_offset)chomp_number(map + 4, 4), counts = 8 * (map + 16 + 3 * CHOMP_KEY_BYTES);
    const chomp_offset earlier = (chomp_offset)chomp_bits(counts + bucket / 32 * count_bits, count_bits);
    chomp_offset place = 8 * map + (chomp_offset)chomp_number(map + 8, 4) + earlier + bucket / 32 * 32;
    entry += earlier * (stored_bits + value_bits);
    // In the sizes, a 1 is an entry and a 0 ends a bucket.
    for (chomp_offset buckets_before = bucket % 32;; place++) {
        if (chomp_bit(place)) {
            if (buckets_before == 0 && chomp_stores(map, entry, key)) {
                return chomp_bits(entry + stored_bits, value_bits);
            }
            entry += stored_bits + value_bits;
        } else if (buckets_before-- == 0) {
            return CHOMP_ABSENT;
        }
    }
}

// ---- The board. Each place has CHOMP_PLACE_BITS of a position, from the lowest up.

#define CHOMP_PLACE_MASK ((((chomp_position)1 << (CHOMP_PLACE_BITS - 1)) - 1) * 2 + 1)

static inline chomp_position chomp_start(void) { return CHOMP_START; }

// What stands on a place; 0 if there is no such place.
static inline uint32_t chomp_at(chomp_position position, unsigned place) {
    if (place >= CHOMP_PLACES) {
        return 0;
    }
    return (uint32_t)(position >> place * CHOMP_PLACE_BITS & CHOMP_PLACE_MASK) - CHOMP_FIRST_NUMBER;
}

// Goes through the moves of a position. `left` is what the last of them leaves.
typedef struct {
    chomp_position left;
    unsigned place, choice;
} chomp_walk;

static inline void chomp_begin(chomp_walk *walk) { walk->left = 0, walk->place = 0, walk->choice = 0; }

static inline void chomp_pack(chomp_position position, uint8_t *key) {
    for (unsigned byte = 0; byte < CHOMP_KEY_BYTES; byte++, position >>= 8) {
        key[byte] = (uint8_t)position;
    }
}

// The rules are in this file, so the table is always for them.
static inline bool chomp_has_its_rules(void) { return true; }

// An item of a list of numbers in the data.
static inline uint32_t chomp_listed(chomp_offset list, chomp_offset index) {
    return chomp_number(list + index * CHOMP_NUMBER_BYTES, CHOMP_NUMBER_BYTES);
}

// The table has positions with no empty place before the first that is in use.
static inline chomp_position chomp_form(chomp_position position) {
    while (position != 0 && (position & CHOMP_PLACE_MASK) == 0) {
        position >>= CHOMP_PLACE_BITS - 1;
        position >>= 1;
    }
    return position;
}

// Parts the first place that is in use from the others, if there are any.
static inline bool chomp_split(chomp_position whole, chomp_position *part, chomp_position *rest) {
    whole = chomp_form(whole);
    *part = whole & CHOMP_PLACE_MASK, *rest = whole ^ *part;
    return *rest != 0;
}

// ---- The rules: bite a square and all to its right and below, but never the first. A place is a row.

static inline bool chomp_next(chomp_position position, chomp_walk *walk) {
    for (; walk->place < CHOMP_PLACES; walk->place++, walk->choice = 0) {
        const unsigned column = walk->choice + (walk->place == 0);
        if (column < chomp_at(position, walk->place)) {
            walk->left = position;
            for (unsigned row = walk->place; column < chomp_at(position, row); row++) {
                walk->left -= (chomp_position)(chomp_at(position, row) - column) << row * CHOMP_PLACE_BITS;
            }
            walk->choice++;
            return true;
        }
    }
    return false;
}

// ---- What the table says of a position: its entry. The two lowest bits are one of these, and the others are half the
// moves to the end. The toy may have to move from a position that is only faced, but must not move to one. A drawn
// position is only faced if its other bits are 1.

enum { CHOMP_ENTRY_LOST, CHOMP_ENTRY_WON, CHOMP_ENTRY_LOST_AND_ONLY_FACED, CHOMP_ENTRY_DRAWN };

static inline uint32_t chomp_value(chomp_offset map, chomp_position position) {
    uint8_t key[CHOMP_KEY_BYTES];
    chomp_pack(CHOMP_HAS_REAL_KEYS ? position : chomp_form(position), key);
    return chomp_look_up(map, key);
}

// The table has whole positions.
static inline uint32_t chomp_entry(chomp_position position) {
    const uint32_t entry = chomp_value(CHOMP_MAP, position);
    if (entry != CHOMP_ABSENT || !CHOMP_HAS_CYCLES) {
        return entry;
    }
    const uint32_t drawn = chomp_value(CHOMP_APPENDIX, position);
    return drawn == CHOMP_ABSENT ? drawn : drawn << 2 | CHOMP_ENTRY_DRAWN;
}

// ---- Playing.

// The levels. CHOMP_BEGINNER + n is strength n, on a dial from 0 to 10 where the named ones are 4, 7, 9, 10 and 0.
// Strength 2 moves at random but takes a win at once, and each step up makes one more move in 8 a best one.
enum { CHOMP_EASY, CHOMP_MEDIUM, CHOMP_HARD, CHOMP_PERFECT, CHOMP_BEGINNER };

static inline unsigned chomp_strength(int level) {
    if (level >= CHOMP_BEGINNER && level <= CHOMP_BEGINNER + 10) {
        return (unsigned)(level - CHOMP_BEGINNER);
    }
    return level == CHOMP_EASY ? 4u : level == CHOMP_MEDIUM ? 7u : level == CHOMP_HARD ? 9u : 10u;
}

// What chomp_reply gives in place of a move. CHOMP_NOT_COVERED is for a position that the table lacks.
enum { CHOMP_OVER = -1, CHOMP_NOT_COVERED = -2, CHOMP_WRONG_RULES = -3 };

// What chomp_outcome gives, for the player to move.
enum { CHOMP_LOST, CHOMP_WON, CHOMP_DRAWN };

static inline bool chomp_is_over(chomp_position position) {
    chomp_walk walk;
    chomp_begin(&walk);
    return !chomp_next(position, &walk);
}

static inline int chomp_count_moves(chomp_position position) {
    int count = 0;
    chomp_walk walk;
    for (chomp_begin(&walk); chomp_next(position, &walk);) {
        count++;
    }
    return count;
}

// Moves count from 0. If there is no such move, the position stays as it is.
static inline chomp_position chomp_play(chomp_position position, int move) {
    chomp_walk walk;
    for (chomp_begin(&walk); move >= 0 && chomp_next(position, &walk); move--) {
        if (move == 0) {
            return walk.left;
        }
    }
    return position;
}

// Twice the worth of a move to a position of this entry, and 1 more if the toy may make it. A near win is worth most,
// and a far loss is worth more than a near one.
#define CHOMP_DRAW_WORTH (UINT32_C(1) << 29)
#define CHOMP_WIN_AT_ONCE UINT32_MAX
static inline uint32_t chomp_grade(uint32_t entry) {
    const uint32_t half = entry >> 2;
    switch (entry == CHOMP_ABSENT ? -1 : (int)(entry & 3)) {
    case CHOMP_ENTRY_LOST:
    case CHOMP_ENTRY_LOST_AND_ONLY_FACED:
        return 2 * (2 * CHOMP_DRAW_WORTH - half) + ((entry & 3) == CHOMP_ENTRY_LOST);
    case CHOMP_ENTRY_DRAWN:
        return 2 * CHOMP_DRAW_WORTH + (half == 0);
    case CHOMP_ENTRY_WON:
        return 2 * (1 + half) + 1;
    default:
        return 0;
    }
}

// The outcome of a position of this entry, if a move of this grade is sure to be its best; else CHOMP_NOT_COVERED.
static inline int chomp_proved(uint32_t entry, uint32_t best) {
    const uint32_t own = chomp_grade(entry);
    // Where the toy may move, the human is to move next, and a hint need not keep to the strategy.
    const bool may_play = ((best | own) & 1) != 0;
    if (best / 2 > CHOMP_DRAW_WORTH && may_play) {
        return CHOMP_WON;
    }
    if (best / 2 == CHOMP_DRAW_WORTH && own / 2 == CHOMP_DRAW_WORTH && may_play) {
        return CHOMP_DRAWN;
    }
    return own / 2 > CHOMP_DRAW_WORTH ? (int)CHOMP_LOST : (int)CHOMP_NOT_COVERED;
}

// Whether a move that leaves this wins at once: no reply is left, or in misere play, each is the last move.
static inline bool chomp_is_last_stand(chomp_position left) {
    bool has_reply = false;
    chomp_walk walk;
    for (chomp_begin(&walk); chomp_next(left, &walk); has_reply = true) {
        if (!CHOMP_IS_MISERE || !chomp_is_over(walk.left)) {
            return false;
        }
    }
    return has_reply == CHOMP_IS_MISERE;
}

// How well a lost toy resists by leaving this: by its replies, up to 255, unless one of those wins at once.
static inline uint32_t chomp_resistance(chomp_position left) {
    uint32_t replies = 0;
    chomp_walk walk;
    for (chomp_begin(&walk); replies < 255 && chomp_next(left, &walk); replies++) {
        if (chomp_is_last_stand(walk.left)) {
            return 0;
        }
    }
    return replies;
}

// 16 random bits.
static inline uint32_t chomp_roll(uint32_t *seed) {
    uint32_t bits = *seed += UINT32_C(0x9E3779B9);
    bits = (bits ^ bits >> 16) * UINT32_C(0x9E3779B1);
    return (bits ^ bits >> 15) * UINT32_C(0x9E3779B1) >> 16;
}

// The opponent's move, or a negative reason. It chooses at random among equally good moves, and changes the seed,
// which may start as any number.
static inline int chomp_reply(chomp_position position, int level, uint32_t *seed) {
    uint32_t own_seed = 0;
    seed = seed != NULL ? seed : &own_seed;
    if (!chomp_has_its_rules()) {
        return CHOMP_WRONG_RULES;
    }
    const unsigned eighth = (unsigned)chomp_roll(seed) >> 13, strength = chomp_strength(level);
    const bool is_random = eighth + 2 >= strength, is_merciful = eighth / 4 >= strength;
    const uint32_t entry = chomp_entry(position);
    const bool resists = !CHOMP_HAS_ADVICE && !is_random && entry == CHOMP_ENTRY_LOST;
    // To count the replies to every move would take the square of their number, so many moves are only sampled.
    const uint32_t unsampled = resists ? (uint32_t)chomp_count_moves(position) / 48 : 0;
    uint32_t best_grade = 0, best_tie = 0;
    int best = CHOMP_OVER, move = 0;
    chomp_walk walk;
    for (chomp_begin(&walk); chomp_next(position, &walk); move++) {
        uint32_t tie = chomp_roll(seed), grade = is_merciful ? 1 : CHOMP_WIN_AT_ONCE;
        if (!chomp_is_last_stand(walk.left)) {
            // To end the game here would lose it, so even a random move or a lost one goes on.
            const bool goes_on = !chomp_is_over(walk.left);
            grade = !goes_on ? 0 : is_random || resists ? 2 : chomp_grade(chomp_entry(walk.left));
            tie |= CHOMP_HAS_ADVICE && goes_on ? UINT32_C(1) << 16 : 0;
        }
        if (resists && (tie * (1 + unsampled * unsampled)) >> 16 == 0) {
            tie |= chomp_resistance(walk.left) << 16;
        }
        if (grade > best_grade || (grade == best_grade && tie >= best_tie)) {
            best = move, best_grade = grade, best_tie = tie;
        }
    }
    return best < 0 || is_random || chomp_proved(entry, best_grade) >= 0 ? best : (int)CHOMP_NOT_COVERED;
}

// The level to reply at, for an opponent that sees only the last moves of a game: `level` once no more than so many
// are left, and random play before that. It counts them by playing on, each time to the option with most replies.
static inline int chomp_short_sighted(chomp_position position, int level, unsigned last_moves) {
    for (; !chomp_is_over(position); last_moves--) {
        if (last_moves == 0) {
            return chomp_strength(level) > 2 ? CHOMP_BEGINNER + 2 : level;
        }
        chomp_position slowest = position;
        chomp_walk walk, reply;
        chomp_begin(&walk);
        for (int move = 0, most = -1; move < 32 && chomp_next(position, &walk); move++) {
            int replies = 0;
            for (chomp_begin(&reply); replies < 32 && chomp_next(walk.left, &reply);) {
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

// A move that CHOMP_PERFECT would make, and the same one each time.
static inline int chomp_hint(chomp_position position) { return chomp_reply(position, CHOMP_PERFECT, NULL); }

// CHOMP_WON, CHOMP_LOST or CHOMP_DRAWN for the player to move; or a negative reason.
static inline int chomp_outcome(chomp_position position) {
    const int move = chomp_hint(position);
    if (move < 0) {
        return move != CHOMP_OVER ? move : CHOMP_IS_MISERE ? (int)CHOMP_WON : (int)CHOMP_LOST;
    }
    const chomp_position left = chomp_play(position, move);
    return chomp_proved(chomp_entry(position),
                       chomp_is_last_stand(left) ? CHOMP_WIN_AT_ONCE : chomp_grade(chomp_entry(left)));
}

// How much a move takes from a place. For a token, it is not 0 if that is the one that slides.
static inline uint32_t chomp_taken(chomp_position position, int move, unsigned place) {
    return chomp_at(position, place) - chomp_at(chomp_play(position, move), place);
}

#endif
