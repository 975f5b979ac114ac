#include "../own_games.h"
#include "check.h"

// Every size and alignment gives the right answer or a refusal, and the needed size gives the answer.
static void any_workspace_is_safe(grundy_game game, grundy_position position, uint64_t published) {
    size_t needed;
    OK(grundy_bytes_needed(game, GRUNDY_NORMAL, &position, &needed));
    for (size_t size = 0; size < needed + 16; size += size < 1500 || size + 64 > needed ? 1 : 37) {
        grundy_solver *solver;
        uint64_t nimber = 0;
        grundy_status status = grundy_open(game, GRUNDY_NORMAL, lend(size, size / 3 % 8), size, &solver);
        if (status == GRUNDY_OK) {
            status = grundy_solver_value(solver, &position, size < needed ? 20000 : ALL, &nimber);
        }
        if (status == GRUNDY_OK || size >= needed) {
            CHECK(status == GRUNDY_OK && nimber == published);
        } else {
            CHECK(status == GRUNDY_OUT_OF_MEMORY || status == GRUNDY_STACK_FULL || status == GRUNDY_PENDING);
        }
    }
}

static void the_needed_size_lasts_a_whole_game(grundy_game game, grundy_position start) {
    for (uint32_t seed = 0; seed < 8; seed++) {
        grundy_position position = start;
        grundy_solver *solver = solver_for(game, seed % 2, &position);
        grundy_reply reply;
        for (uint32_t turn = 0; grundy_next_move(game, &position, NULL, &reply.choice) == GRUNDY_OK; turn++) {
            uint64_t nimber;
            OK(grundy_solver_value(solver, &position, ALL, &nimber));
            OK(grundy_solver_reply(solver, &position, GRUNDY_PERFECT, 0, ALL, &reply));
            CHECK(reply.verdict != GRUNDY_UNPROVED);
            OK(grundy_solver_reply(solver, &position, GRUNDY_EASY, 100 * seed + turn, ALL, &reply));
            OK(grundy_play(game, &position, &reply.choice));
        }
    }
}

static void slices_go_on_and_can_be_dropped(void) {
    const grundy_position bar = {.rows = {8, 8, 8, 8, 8, 8}}, small = {.rows = {7, 7, 7, 7}};
    grundy_solver *solver = solver_for(grundy_chomp(), GRUNDY_NORMAL, &bar);
    uint64_t nimber = 1000;
    EXPECT(grundy_solver_value(solver, &bar, 10, &nimber), GRUNDY_PENDING);
    CHECK(nimber == 1000);
    OK(grundy_solver_value(solver, &small, ALL, &nimber));
    CHECK(nimber == 19);

    unsigned slices = 0;
    while (grundy_solver_value(solver, &bar, 0, &nimber) == GRUNDY_PENDING) {
        CHECK(++slices < 100000);
    }
    CHECK(nimber == 32 && slices > 100);
}

static void hopeless_positions_are_refused(void) {
    const grundy_position huge = {.heaps = {UINT64_MAX, UINT64_MAX}};
    const grundy_game games[] = {grundy_wythoff(), grundy_grundys_game(2), grundy_subtract_a_square(1)};
    for (size_t i = 0; i < LENGTH(games); i++) {
        grundy_solver *solver;
        size_t size;
        uint64_t nimber;
        EXPECT(grundy_bytes_needed(games[i], GRUNDY_NORMAL, &huge, &size), GRUNDY_OUT_OF_MEMORY);
        OK(grundy_open(games[i], GRUNDY_NORMAL, lend(4096, 0), 4096, &solver));
        const grundy_position unequal = {.heaps = {UINT64_MAX, UINT64_MAX - 1}};
        EXPECT(grundy_solver_value(solver, &unequal, ALL, &nimber), GRUNDY_OUT_OF_MEMORY);
    }
}

// The 10^12th lost pair is that multiple of the golden ratio, 1.618033988749894..., and 10^12 more.
static void wythoff_is_played_at_any_size_with_no_table(void) {
    const grundy_position small = {.heaps = {1, 1}}, large = {.heaps = {1618033988749, 2618033988749 + 5}};
    grundy_reply reply;
    OK(grundy_solver_reply(solver_for(grundy_wythoff(), GRUNDY_NORMAL, &small), &large, GRUNDY_PERFECT, 0, ALL,
                           &reply));
    CHECK(reply.verdict == GRUNDY_WINNING && reply.choice.wythoff.first == 0 && reply.choice.wythoff.second == 5);
}

void test_workspaces(void) {
    static const uint64_t set[] = {4, 1, 3};
    any_workspace_is_safe(grundy_nim(2), (grundy_position){.heaps = {1, 3}}, 2);
    any_workspace_is_safe(grundy_wythoff(), (grundy_position){.heaps = {9, 9}}, 16);
    any_workspace_is_safe(grundy_wythoff(), (grundy_position){.heaps = {40, 65}}, 0);
    any_workspace_is_safe(grundy_chomp(), (grundy_position){.rows = {8, 8, 8, 8, 8, 8}}, 32);
    any_workspace_is_safe(grundy_octal("0.77", 2), (grundy_position){.heaps = {70}}, 6);
    any_workspace_is_safe(grundy_custom(&pins), (grundy_position){.words = {0x7FF}}, 6);

    the_needed_size_lasts_a_whole_game(grundy_wythoff(), (grundy_position){.heaps = {300, 170}});
    the_needed_size_lasts_a_whole_game(grundy_chomp(), (grundy_position){.rows = {5, 5, 5, 5, 5, 5, 4, 4, 2}});
    the_needed_size_lasts_a_whole_game(grundy_chomp(), (grundy_position){.rows = {7, 7, 7, 7}});
    the_needed_size_lasts_a_whole_game(grundy_octal("0.77", 12), (grundy_position){.heaps = {14, 7}});
    the_needed_size_lasts_a_whole_game(grundy_octal("4.3", 12), (grundy_position){.heaps = {11}});
    the_needed_size_lasts_a_whole_game(grundy_grundys_game(16), (grundy_position){.heaps = {16}});
    the_needed_size_lasts_a_whole_game(grundy_subtraction(set, 3, 2), (grundy_position){.heaps = {40, 31}});
    the_needed_size_lasts_a_whole_game(grundy_subtract_a_square(1), (grundy_position){.heaps = {200}});
    the_needed_size_lasts_a_whole_game(grundy_custom(&pins), (grundy_position){.words = {0x3FF}});
    the_needed_size_lasts_a_whole_game(grundy_custom_wide(&fibonacci_nim, 2), (grundy_position){.words = {40, 39}});

    slices_go_on_and_can_be_dropped();
    hopeless_positions_are_refused();
    wythoff_is_played_at_any_size_with_no_table();
}
