#include "../own_games.h"
#include "check.h"

// The plain definition, from the moves alone.
static bool is_won(grundy_game game, grundy_convention convention, const grundy_position *position) {
    grundy_move move;
    grundy_status status = grundy_next_move(game, position, NULL, &move);
    if (status == GRUNDY_NO_MOVE) {
        return convention == GRUNDY_MISERE;
    }
    for (; status == GRUNDY_OK; status = grundy_next_move(game, position, &move, &move)) {
        grundy_position option = *position;
        OK(grundy_play(game, &option, &move));
        if (!is_won(game, convention, &option)) {
            return true;
        }
    }
    return false;
}

// Thinks in slices, each of which must offer a legal move, and plays.
static grundy_verdict take_turn(grundy_game game, grundy_convention convention, grundy_solver *solver,
                                grundy_position *position, grundy_level level, uint32_t seed) {
    grundy_reply reply;
    grundy_status status;
    while ((status = grundy_solver_reply(solver, position, level, seed++, 3, &reply)) == GRUNDY_PENDING) {
        grundy_position hurried = *position;
        OK(grundy_play(game, &hurried, &reply.choice));
        CHECK(reply.verdict != GRUNDY_WINNING || !is_won(game, convention, &hurried));
    }
    OK(status);
    OK(grundy_play(game, position, &reply.choice));
    return reply.verdict;
}

static void verdicts_are_true(grundy_game game, grundy_position start) {
    for (uint32_t seed = 0; seed < 60; seed++) {
        const grundy_convention convention = seed % 2;
        const grundy_level level = seed / 2 % (GRUNDY_BEGINNER + 11);
        grundy_position position = start;
        grundy_solver *solver = solver_for(game, convention, &position);
        grundy_reply reply;
        for (uint32_t turn = 0; grundy_next_move(game, &position, NULL, &reply.choice) == GRUNDY_OK; turn++) {
            const bool was_won = is_won(game, convention, &position);
            const grundy_verdict verdict = take_turn(game, convention, solver, &position, level, 100 * seed + turn);
            CHECK(verdict != GRUNDY_WINNING || !is_won(game, convention, &position));
            CHECK(verdict != GRUNDY_LOST || !was_won);
            CHECK(verdict != GRUNDY_UNPROVED || (level != GRUNDY_PERFECT && level != GRUNDY_BEGINNER + 10));
        }
        EXPECT(grundy_solver_reply(solver, &position, level, seed, ALL, &reply), GRUNDY_NO_MOVE);
    }
}

// Seeds that merely count must serve.
static unsigned random_moves_in_8000(grundy_game game, grundy_convention convention, grundy_position position,
                                     grundy_level level) {
    grundy_solver *solver = solver_for(game, convention, &position);
    unsigned count = 0;
    for (uint32_t seed = 0; seed < 8000; seed++) {
        grundy_reply reply;
        OK(grundy_solver_reply(solver, &position, level, seed, ALL, &reply));
        count += reply.verdict == GRUNDY_UNPROVED;
    }
    return count;
}

// Nim has an opponent of its own, which must be as strong as the engine's, here on Wythoff.
static void levels_are_as_documented(void) {
    static const unsigned expected[] = {6000, 3000, 1000, 0,    8000, 8000, 8000, 7000,
                                        6000, 5000, 4000, 3000, 2000, 1000, 0};
    const grundy_position won = {.heaps = {4, 6}};
    for (grundy_level level = GRUNDY_EASY; level <= GRUNDY_BEGINNER + 10; level++) {
        for (int is_nim = 0; is_nim < 2; is_nim++) {
            const grundy_game game = is_nim ? grundy_nim(2) : grundy_wythoff();
            const unsigned count = random_moves_in_8000(game, GRUNDY_NORMAL, won, level);
            CHECK(count + 150 > expected[level] && count < expected[level] + 150);
        }
    }
}

static void easy_takes_a_win_in_one(grundy_game game, grundy_convention convention, uint64_t first, uint64_t second) {
    CHECK(random_moves_in_8000(game, convention, (grundy_position){.heaps = {first, second}}, GRUNDY_EASY) == 0);
}

// From one heap of 5, to take all wins at once or loses at once, and to leave one token wins in misere play.
static void a_beginner_ends_no_game(grundy_game game, grundy_convention convention) {
    const grundy_position start = {.heaps = {5}};
    grundy_solver *solver = solver_for(game, convention, &start);
    for (uint32_t seed = 0; seed < 100; seed++) {
        grundy_position position = start;
        take_turn(game, convention, solver, &position, GRUNDY_BEGINNER, seed);
        CHECK(position.heaps[0] > (convention == GRUNDY_MISERE));
    }
}

static void sees_just_so_far(grundy_game game, grundy_position position, const char *text, uint8_t longest_game) {
    static uint8_t workspace[4096];
    grundy_text_solver *solver;
    OK(grundy_text_open(GRUNDY_NORMAL, workspace, sizeof workspace, &solver));
    OK(grundy_text_load(solver, text, NULL));
    for (uint8_t sight = 0; sight < 20; sight++) {
        grundy_level typed = GRUNDY_HARD, as_text = GRUNDY_HARD;
        OK(grundy_short_sighted(game, &position, sight, &typed));
        OK(grundy_text_short_sighted(solver, sight, &as_text));
        CHECK(typed == as_text && typed == (sight < longest_game ? GRUNDY_BEGINNER + 2 : GRUNDY_HARD));
    }
    OK(grundy_text_close(solver));
}

static void random_nim_reaches_every_move(void) {
    const grundy_position lost = {.heaps = {3, 0, 3}};
    grundy_solver *solver = solver_for(grundy_nim(3), GRUNDY_NORMAL, &lost);
    unsigned seen = 0;
    for (uint32_t seed = 0; seed < 100; seed++) {
        grundy_reply reply;
        OK(grundy_solver_reply(solver, &lost, GRUNDY_EASY, seed, 1, &reply));
        seen |= 1u << (4 * reply.choice.nim.heap + reply.choice.nim.take);
    }
    CHECK(seen == 0xE0E);
}

// Each of three equal heaps, and each line on Wythoff's board, holds a winning move.
static void perfect_plays_each_winning_move(grundy_game game, grundy_position won) {
    grundy_solver *solver = solver_for(game, GRUNDY_NORMAL, &won);
    unsigned seen = 0;
    for (uint32_t seed = 0; seed < 60; seed++) {
        grundy_reply reply;
        grundy_position after = won;
        OK(grundy_solver_reply(solver, &won, GRUNDY_PERFECT, seed, ALL, &reply));
        OK(grundy_play(game, &after, &reply.choice));
        seen |= 1u << (2 * (after.heaps[0] < won.heaps[0]) + (after.heaps[1] < won.heaps[1]));
    }
    CHECK(__builtin_popcount(seen) == 3);
}

void test_opponent(void) {
    verdicts_are_true(grundy_nim(3), (grundy_position){.heaps = {2, 3, 4}});
    verdicts_are_true(grundy_wythoff(), (grundy_position){.heaps = {4, 6}});
    verdicts_are_true(grundy_chomp(), (grundy_position){.rows = {4, 4, 3}});
    verdicts_are_true(grundy_octal("0.137", 6), (grundy_position){.heaps = {12}});
    verdicts_are_true(grundy_custom(&pins), (grundy_position){.words = {0xFF}});
    levels_are_as_documented();
    easy_takes_a_win_in_one(grundy_nim(2), GRUNDY_NORMAL, 0, UINT64_MAX);
    easy_takes_a_win_in_one(grundy_nim(2), GRUNDY_MISERE, 9, 0);
    easy_takes_a_win_in_one(grundy_nim(2), GRUNDY_MISERE, 1, UINT64_MAX);
    easy_takes_a_win_in_one(grundy_nim(2), GRUNDY_MISERE, 1, 1);
    easy_takes_a_win_in_one(grundy_wythoff(), GRUNDY_NORMAL, 5, 5);
    for (grundy_convention convention = GRUNDY_NORMAL; convention <= GRUNDY_MISERE; convention++) {
        a_beginner_ends_no_game(grundy_nim(2), convention);
        a_beginner_ends_no_game(grundy_wythoff_lookup(), convention);
    }
    sees_just_so_far(grundy_nim(3), (grundy_position){.heaps = {2, 3, 4}}, "nim 2 3 4", 9);
    sees_just_so_far(grundy_nim(1), (grundy_position){.heaps = {1000000}}, "nim 1000000", 255);
    sees_just_so_far(grundy_chomp(), (grundy_position){.rows = {4, 4, 3}}, "chomp 4 4 3", 10);
    sees_just_so_far(grundy_octal("0.77", 3), (grundy_position){.heaps = {7, 4}}, "kayles 7 4", 11);
    random_nim_reaches_every_move();
    perfect_plays_each_winning_move(grundy_nim(3), (grundy_position){.heaps = {3, 3, 3}});
    perfect_plays_each_winning_move(grundy_wythoff(), (grundy_position){.heaps = {7, 10}});
    perfect_plays_each_winning_move(grundy_wythoff_lookup(), (grundy_position){.heaps = {7, 10}});
}
