// Plays whole games in slices with the typed calls, and reports the RAM they take.
#include "../own_games.h"
#include "board.h"
#include "report.h"

enum { BUDGET = 50, TAG = 1 };

static uint8_t workspace[96 * 1024];

// The start is won, so perfect, which starts, must beat easy. The game is saved and resumed after every move.
static bool perfect_wins(grundy_game game, grundy_save *state, size_t size) {
    static uint8_t flash[GRUNDY_MAX_SAVE_BYTES];
    grundy_solver *solver;
    size = size < sizeof workspace ? size : sizeof workspace - 1;
    if (grundy_open(game, state->convention, workspace + 1, size, &solver) != GRUNDY_OK) {
        return false;
    }
    uint64_t nimber;
    grundy_outcome outcome;
    grundy_reply reply;
    if (grundy_solver_value(solver, &state->position, UINT32_MAX, &nimber) != GRUNDY_OK ||
        grundy_solver_outcome(solver, &state->position, UINT32_MAX, &outcome) != GRUNDY_OK || outcome != GRUNDY_N ||
        grundy_solver_winning_move(solver, &state->position, UINT32_MAX, &reply.choice) != GRUNDY_OK) {
        return false;
    }
    for (uint32_t seed = 0;;) {
        const bool is_perfect = state->turn == GRUNDY_COMPUTER;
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
            grundy_save_read(game, TAG, flash, NULL, sizeof flash, __builtin_memset(state, 0, sizeof *state)) !=
                GRUNDY_OK) {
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
    return report(name, convention, passed, size);
}

// Rust brings its own copies of these routines, which the link may take in place of libgcc's.
static bool arithmetic_works(void) {
    static volatile uint64_t large = 1000000000007;
    static volatile int32_t small = -17;
    static volatile double half = 0.5;
    return large / 1000 == 1000000000 && large % 1000 == 7 && small / 5 == -3 && (int32_t)(half * small * 2) == -17;
}

static bool play_both(const char *name, grundy_game game, const grundy_position *start) {
    return play(name, game, GRUNDY_NORMAL, start) && play(name, game, GRUNDY_MISERE, start);
}

int main(void) {
    static const grundy_position heaps = {.heaps = {9, 12, 14}}, bar = {.rows = {7, 7, 7, 7}},
                                 large_bar = {.rows = {8, 8, 8, 8, 8, 8}}, row = {.heaps = {11}},
                                 rows = {.heaps = {5, 13}}, ten_pins = {.words = {0x3FF}}, coins = {.words = {11, 10}};
    static const uint64_t takes[] = {1, 3, 4};
    board_stack_used();
    bool passed = arithmetic_works();
    passed &= play_both("Nim: 9 12 14", grundy_nim(3), &heaps);
    passed &= play_both("Wythoff: 9 12", grundy_wythoff(), &heaps);
    passed &= play_both("Chomp: 4x7", grundy_chomp(), &bar);
    passed &= play_both("Chomp: 6x8", grundy_chomp(), &large_bar);
    passed &= play_both("Heap games: Kayles 11", grundy_octal("0.77", 6), &row);
    passed &= play_both("Heap games: Dawson's Kayles 11", grundy_octal("0.07", 6), &row);
    passed &= play_both("Heap games: Grundy's game 11", grundy_grundys_game(11), &row);
    passed &= play_both("Heap games: 1, 3 or 4 from 5 13", grundy_subtraction(takes, 3, 2), &rows);
    passed &= play_both("Heap games: squares from 14", grundy_subtract_a_square(1), &(grundy_position){.heaps = {14}});
    passed &= play_both("Callbacks: 10 pins", grundy_custom(&pins), &ten_pins);
    passed &= play_both("Callbacks: Fibonacci Nim 11", grundy_custom_wide(&fibonacci_nim, 2), &coins);
    passed &= play_both("Wythoff lookup: 9 12", grundy_wythoff_lookup(), &heaps);
    passed &= play("Chomp lookup: 4x7", grundy_chomp_lookup(), GRUNDY_NORMAL, &bar);
    passed &= play("Kayles lookup: 11", grundy_kayles_lookup(6), GRUNDY_NORMAL, &row);
    return passed ? 0 : 1;
}
