// Plays whole games in slices with the typed calls, beside newlib and libgcc, and reports the RAM they take.
#include "../own_games.h"
#include "board.h"
#include "report.h"

#include <string.h>

enum { BUDGET = 50, TAG = 1 };

static uint8_t workspace[5000];

// The start is won, so perfect, which starts, must beat easy. The game is saved and resumed after every move.
static bool perfect_wins(grundy_game game, grundy_save *state, size_t size) {
    static uint8_t flash[GRUNDY_MAX_SAVE_BYTES];
    grundy_solver *solver;
    if (size >= sizeof workspace || grundy_open(game, state->convention, workspace + 1, size, &solver) != GRUNDY_OK) {
        return false;
    }
    for (uint32_t seed = 0;;) {
        const bool is_perfect = state->turn == GRUNDY_COMPUTER;
        grundy_reply reply;
        grundy_status status;
        do {
            status = grundy_solver_reply(solver, &state->position, is_perfect ? GRUNDY_PERFECT : GRUNDY_EASY, seed++,
                                         BUDGET, &reply);
        } while (status == GRUNDY_PENDING);
        if (status != GRUNDY_OK) {
            return status == GRUNDY_NO_MOVE && seed > 2 && is_perfect == (state->convention == GRUNDY_MISERE);
        }
        state->turn = is_perfect ? GRUNDY_HUMAN : GRUNDY_COMPUTER;
        if ((reply.verdict == GRUNDY_WINNING) != is_perfect ||
            grundy_play(game, &state->position, &reply.choice) != GRUNDY_OK ||
            grundy_save_write(game, TAG, state, 0, flash, sizeof flash, NULL) != GRUNDY_OK ||
            grundy_save_read(game, TAG, flash, NULL, sizeof flash, memset(state, 0, sizeof *state)) != GRUNDY_OK) {
            return false;
        }
    }
}

static bool play(const char *name, grundy_game game, grundy_convention convention, const grundy_position *start) {
    static grundy_save state;
    size_t size = 0;
    state.position = *start;
    state.convention = convention;
    state.turn = GRUNDY_COMPUTER;
    const bool passed =
        grundy_bytes_needed(game, convention, start, &size) == GRUNDY_OK && perfect_wins(game, &state, size);
    return report(name, passed, size);
}

// Rust brings its own copies of these routines, which the link may take in place of libgcc's.
static bool arithmetic_works(void) {
    static volatile uint64_t large = 1000000000007;
    static volatile int32_t small = -17;
    static volatile double half = 0.5;
    return large / 1000 == 1000000000 && large % 1000 == 7 && small / 5 == -3 && (int32_t)(half * small * 2) == -17;
}

int main(void) {
    static const grundy_position heaps = {.heaps = {9, 12, 14}}, bar = {.rows = {7, 7, 7, 7}},
                                 large_bar = {.rows = {8, 8, 8, 8, 8, 8}}, row = {.heaps = {20}},
                                 ten_pins = {.words = {0x3FF}};
    board_stack_used();
    bool passed = arithmetic_works();
    passed &= play("nim 9 12 14, misere", grundy_nim(3), GRUNDY_MISERE, &heaps);
    passed &= play("wythoff 9 12", grundy_wythoff(), GRUNDY_NORMAL, &heaps);
    passed &= play("chomp 4x7", grundy_chomp(), GRUNDY_NORMAL, &bar);
    passed &= play("chomp 4x7, misere", grundy_chomp(), GRUNDY_MISERE, &bar);
    passed &= play("chomp 6x8", grundy_chomp(), GRUNDY_NORMAL, &large_bar);
    passed &= play("kayles 20", grundy_octal("0.77", 10), GRUNDY_NORMAL, &row);
    passed &= play("callbacks, 10 pins", grundy_custom(&pins), GRUNDY_NORMAL, &ten_pins);
    return passed ? 0 : 1;
}
