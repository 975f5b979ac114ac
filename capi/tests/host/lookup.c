// The lookup games answer as the full ones do, or say that they cannot.
#include "check.h"

#include <string.h>

static uint64_t value(grundy_game game, const grundy_position *position) {
    uint64_t nimber;
    OK(grundy_solver_value(solver_for(game, GRUNDY_NORMAL, position), position, ALL, &nimber));
    return nimber;
}

// Plays a game by `lookup`, and checks each position and reply by `full`.
static void agrees(grundy_game lookup, grundy_game full, grundy_position position) {
    grundy_reply reply;
    for (uint32_t seed = 0; grundy_next_move(lookup, &position, NULL, &reply.choice) == GRUNDY_OK; seed++) {
        const uint64_t nimber = value(full, &position);
        CHECK(value(lookup, &position) == nimber);

        const grundy_save save = {.position = position};
        uint8_t bytes[2][GRUNDY_MAX_SAVE_BYTES] = {{0}};
        OK(grundy_save_write(lookup, 1, &save, 0, bytes[0], sizeof bytes[0], NULL));
        OK(grundy_save_write(full, 1, &save, 0, bytes[1], sizeof bytes[1], NULL));
        CHECK(memcmp(bytes[0], bytes[1], sizeof bytes[0]) == 0);

        grundy_solver *solver = solver_for(lookup, GRUNDY_NORMAL, &position);
        EXPECT(grundy_solver_winning_move(solver, &position, ALL, &reply.choice), nimber ? GRUNDY_OK : GRUNDY_NO_MOVE);
        OK(grundy_solver_reply(solver, &position, GRUNDY_PERFECT, seed, ALL, &reply));
        CHECK(reply.verdict == (nimber ? GRUNDY_WINNING : GRUNDY_LOST));
        OK(grundy_play(full, &position, &reply.choice));
        CHECK((value(full, &position) == 0) == (nimber != 0));
    }
}

static void is_not_covered(grundy_game game, grundy_convention convention, grundy_position position) {
    grundy_solver *solver = solver_for(game, convention, &position);
    grundy_outcome outcome;
    grundy_reply reply;
    EXPECT(grundy_solver_outcome(solver, &position, ALL, &outcome), GRUNDY_NOT_COVERED);
    EXPECT(grundy_solver_reply(solver, &position, GRUNDY_PERFECT, 0, ALL, &reply), GRUNDY_NOT_COVERED);
    CHECK(reply.verdict == GRUNDY_UNPROVED);
    OK(grundy_play(game, &position, &reply.choice));
}

void test_lookup(void) {
    const grundy_position row = {.heaps = {23, 6}}, far = {.heaps = {1000, 2000}};
    agrees(grundy_nim_lookup(2), grundy_nim(2), row);
    agrees(grundy_wythoff_lookup(), grundy_wythoff(), (grundy_position){.heaps = {63, 50}});
    agrees(grundy_chomp_lookup(), grundy_chomp(), (grundy_position){.rows = {7, 7, 7, 7, 7}});
    agrees(grundy_chomp_lookup(), grundy_chomp(), (grundy_position){.rows = {30, 30}});
    agrees(grundy_kayles_lookup(16), grundy_octal("0.77", 16), row);
    agrees(grundy_dawsons_chess_lookup(16), grundy_octal("0.137", 16), row);
    agrees(grundy_dawsons_kayles_lookup(16), grundy_octal("0.07", 16), row);

    uint64_t nimber;
    grundy_solver *solver = solver_for(grundy_wythoff_lookup(), GRUNDY_NORMAL, &far);
    EXPECT(grundy_solver_value(solver, &far, ALL, &nimber), GRUNDY_NOT_COVERED);
    is_not_covered(grundy_chomp_lookup(), GRUNDY_NORMAL, (grundy_position){.rows = {12, 12, 12, 12, 12, 12, 12, 12}});
    is_not_covered(grundy_chomp_lookup(), GRUNDY_MISERE, (grundy_position){.rows = {7, 7, 7, 7}});
    EXPECT(grundy_open(grundy_kayles_lookup(17), GRUNDY_NORMAL, lend(4096, 0), 4096, &solver), GRUNDY_BAD_RULES);
}
