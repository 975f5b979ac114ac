#pragma once
#include "places.h"

// ---- The rules: a position is a set of cells. Each pattern looks at some cells, and if just those that it needs are
// there, its move takes some.

// An item of a list of sets in the data.
static inline game_position game_listed(game_offset list, game_offset index) {
    game_position cells = 0;
    for (game_offset byte = GAME_NUMBER_BYTES; byte-- > 0;) {
        cells = cells << 8 | game_byte(list + index * GAME_NUMBER_BYTES + byte);
    }
    return cells;
}

// Without each board that has lost all cells of one of its lines.
static inline game_position game_live(game_position position) {
    game_position live = position;
    for (game_offset line = 0; line != GAME_LINES; line++) {
        if ((position & game_listed(GAME_LINE_LIST, 2 * line)) == 0) {
            live &= ~game_listed(GAME_LINE_LIST, 2 * line + 1);
        }
    }
    return live;
}

static inline bool game_next(game_position position, game_walk *walk) {
    while (walk->choice != GAME_PATTERNS) {
        const game_offset pattern = 3 * walk->choice++;
        const game_position needed = game_listed(GAME_PATTERN_LIST, pattern + 1);
        if ((position & game_listed(GAME_PATTERN_LIST, pattern)) == needed &&
            (game_live(position) & needed) == needed) {
            walk->left = position & ~game_listed(GAME_PATTERN_LIST, pattern + 2);
            return true;
        }
    }
    return false;
}

static inline game_position game_beside(game_position cells) {
    game_position beside = 0;
    for (game_offset cell = 0; cells != 0 && cell < GAME_PLACES; cell++, cells >>= 1) {
        beside |= cells & 1 ? game_listed(GAME_NEIGHBOURS, cell) : 0;
    }
    return beside;
}

// Moves the cells back by whole rows or boards, as far as they go.
static inline game_position game_moved_back(game_position cells) {
    while (GAME_STRIDE != 0 && cells != 0 && cells >> GAME_STRIDE << GAME_STRIDE == cells) {
        cells >>= GAME_STRIDE;
    }
    return cells;
}

// The table has the least of a position's mirror images, without the cells that no move can use.
static inline game_position game_form(game_position position) {
    const game_position cells = game_live(position) & (GAME_DROPS_LONE_CELLS ? game_beside(position) : position);
    game_position least = game_moved_back(cells);
    for (game_offset symmetry = 0; symmetry != GAME_SYMMETRIES; symmetry++) {
        game_position image = 0, later = cells;
        for (game_offset cell = 0; cell < GAME_PLACES; cell++, later >>= 1) {
            image |= (later & 1) << game_byte(GAME_SYMMETRY_LIST + symmetry * GAME_PLACES + cell);
        }
        image = game_moved_back(image);
        least = image < least ? image : least;
    }
    return least;
}

// Parts the cells that hang together with the first from the others, if there are any.
static inline bool game_split(game_position whole, game_position *part, game_position *rest) {
    whole = game_live(whole);
    *part = 0;
    for (game_position added = whole & (0u - whole); added != 0; added = game_beside(added) & whole & ~*part) {
        *part |= added;
    }
    *rest = whole ^ *part;
    return *rest != 0;
}
