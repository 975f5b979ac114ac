#include "../own_games.h"
#include "check.h"

// Guy and Smith's table for Kayles.
static void pins_have_the_values_of_kayles(const grundy_callbacks *callbacks, unsigned most) {
    static const uint64_t kayles[] = {0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1,
                                      2, 7, 1, 4, 3, 2, 1, 4, 6, 7, 4, 1, 2, 8};
    for (unsigned count = 0; count <= most; count++) {
        const grundy_position row = {.words = {(UINT64_C(1) << count) - 1}};
        uint64_t nimber;
        OK(grundy_solver_value(solver_for(grundy_custom(callbacks), GRUNDY_NORMAL, &row), &row, 1000000, &nimber));
        CHECK(nimber == kayles[count]);
    }
}

// Whinihan: the first player loses exactly when the coins are a Fibonacci number.
static void fibonacci_nim_is_lost_on_fibonacci_numbers(void) {
    const grundy_game game = grundy_custom_wide(&fibonacci_nim, 2);
    for (uint64_t coins = 2; coins <= 60; coins++) {
        const bool is_lost =
            coins <= 3 || coins == 5 || coins == 8 || coins == 13 || coins == 21 || coins == 34 || coins == 55;
        grundy_position position = {.words = {coins, coins - 1, 77}};
        grundy_solver *solver = solver_for(game, GRUNDY_NORMAL, &position);
        grundy_move move;
        EXPECT(grundy_solver_winning_move(solver, &position, ALL, &move), is_lost ? GRUNDY_NO_MOVE : GRUNDY_OK);
        if (!is_lost) {
            grundy_outcome outcome;
            OK(grundy_play(game, &position, &move));
            OK(grundy_solver_outcome(solver, &position, ALL, &outcome));
            CHECK(outcome == GRUNDY_P && position.words[2] == 77);
        }
    }
}

// One move, which goes round three positions. It also tries to come back into its solver.
static bool ring_next_move(void *context, const uint64_t *position, const uint64_t *after, uint64_t *next) {
    const grundy_position inner = {.words = {*position}};
    uint64_t nimber;
    EXPECT(grundy_solver_value(*(grundy_solver **)context, &inner, ALL, &nimber), GRUNDY_NOT_OPEN);
    *next = (*position + 1) % 3;
    return !after;
}

static void ring_play(void *context, uint64_t *position, uint64_t next) {
    (void)context;
    *position = next;
}

static void a_cycle_is_an_error(void) {
    grundy_solver *solver;
    const grundy_callbacks ring = {.next_move = ring_next_move, .play = ring_play, .context = &solver};
    const grundy_position start = {.words = {0}};
    uint64_t nimber;
    grundy_reply reply;
    OK(grundy_open(grundy_custom(&ring), GRUNDY_NORMAL, lend(4096, 0), 4096, &solver));
    EXPECT(grundy_solver_value(solver, &start, ALL, &nimber), GRUNDY_CYCLE);
    EXPECT(grundy_solver_reply(solver, &start, GRUNDY_PERFECT, 0, ALL, &reply), GRUNDY_CYCLE);
    CHECK(reply.choice.custom == 1 && reply.verdict == GRUNDY_UNPROVED);
}

static void known_values_are_used(void) {
    const grundy_position pin = {.words = {8}};
    grundy_callbacks rules = pins;
    rules.next_move = ring_next_move;
    uint64_t nimber;
    OK(grundy_solver_value(solver_for(grundy_custom(&rules), GRUNDY_NORMAL, &pin), &pin, ALL, &nimber));
    CHECK(nimber == 1);
}

void test_callbacks(void) {
    const grundy_callbacks plain = {.next_move = pins.next_move, .play = pins.play};
    pins_have_the_values_of_kayles(&plain, 10);
    pins_have_the_values_of_kayles(&pins, 27);
    fibonacci_nim_is_lost_on_fibonacci_numbers();
    a_cycle_is_an_error();
    known_values_are_used();
}
