#include "../own_games.h"
#include "check.h"

#include <string.h>

static uint64_t workspace[1024];

// Programs keep these numbers.
static void statuses_have_fixed_numbers_and_distinct_names(void) {
    static const grundy_status statuses[][2] = {
        {GRUNDY_OK, 0},
        {GRUNDY_PENDING, 1},
        {GRUNDY_NO_MOVE, 2},
        {GRUNDY_BAD_POINTER, 10},
        {GRUNDY_BAD_ARGUMENT, 11},
        {GRUNDY_NOT_OPEN, 12},
        {GRUNDY_BAD_RULES, 13},
        {GRUNDY_BAD_POSITION, 14},
        {GRUNDY_ILLEGAL_MOVE, 15},
        {GRUNDY_BAD_TEXT, 16},
        {GRUNDY_NOT_UTF8, 17},
        {GRUNDY_BUFFER_TOO_SHORT, 18},
        {GRUNDY_CYCLE, 19},
        {GRUNDY_OUT_OF_MEMORY, 40},
        {GRUNDY_STACK_FULL, 41},
        {GRUNDY_NIMBER_TOO_LARGE, 42},
        {GRUNDY_TOO_MANY_PARTS, 43},
        {GRUNDY_TOO_MUCH_WORK, 44},
        {GRUNDY_PAST_LIMIT, 45},
        {GRUNDY_SAVE_EMPTY, 60},
        {GRUNDY_SAVE_DAMAGED, 61},
        {GRUNDY_SAVE_NEWER, 62},
        {GRUNDY_SAVE_OTHER_GAME, 63},
        {GRUNDY_INTERNAL_ERROR, 99},
        {-1, -1},
    };
    for (size_t i = 0; i < LENGTH(statuses); i++) {
        CHECK(statuses[i][0] == statuses[i][1]);
        for (size_t j = 0; j < i; j++) {
            CHECK(strcmp(grundy_status_name(statuses[i][0]), grundy_status_name(statuses[j][0])) != 0);
        }
    }
    CHECK(strcmp(grundy_status_name(INT32_MAX), "unknown status") == 0);
}

static void every_pointer_is_checked(grundy_game game, void *bad) {
    grundy_save save = {.position.heaps = {1}};
    grundy_position *position = &save.position;
    grundy_solver *solver;
    grundy_reply reply = {.verdict = 0};
    size_t size;
    uint64_t nimber;
    grundy_outcome outcome;
    uint8_t bytes[GRUNDY_MAX_SAVE_BYTES] = {0}, byte;

    EXPECT(grundy_next_move(game, bad, NULL, &reply.choice), GRUNDY_BAD_POINTER);
    EXPECT(grundy_next_move(game, position, NULL, bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_play(game, bad, &reply.choice), GRUNDY_BAD_POINTER);
    EXPECT(grundy_play(game, position, bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_bytes_needed(game, GRUNDY_NORMAL, bad, &size), GRUNDY_BAD_POINTER);
    EXPECT(grundy_bytes_needed(game, GRUNDY_NORMAL, position, bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_open(game, GRUNDY_NORMAL, NULL, sizeof workspace, &solver), GRUNDY_BAD_POINTER);
    EXPECT(grundy_open(game, GRUNDY_NORMAL, workspace, sizeof workspace, bad), GRUNDY_BAD_POINTER);

    OK(grundy_open(game, GRUNDY_NORMAL, workspace, sizeof workspace, &solver));
    EXPECT(grundy_solver_value(bad, position, ALL, &nimber), GRUNDY_BAD_POINTER);
    EXPECT(grundy_solver_value(solver, bad, ALL, &nimber), GRUNDY_BAD_POINTER);
    EXPECT(grundy_solver_value(solver, position, ALL, bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_solver_outcome(bad, position, ALL, &outcome), GRUNDY_BAD_POINTER);
    EXPECT(grundy_solver_outcome(solver, position, ALL, bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_solver_winning_move(bad, position, ALL, &reply.choice), GRUNDY_BAD_POINTER);
    EXPECT(grundy_solver_winning_move(solver, position, ALL, bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_solver_reply(bad, position, GRUNDY_HARD, 0, ALL, &reply), GRUNDY_BAD_POINTER);
    EXPECT(grundy_solver_reply(solver, position, GRUNDY_HARD, 0, ALL, bad), GRUNDY_BAD_POINTER);
    OK(grundy_solver_value(solver, position, ALL, &nimber));

    EXPECT(grundy_save_write(game, 0, bad, 0, bytes, sizeof bytes, NULL), GRUNDY_BAD_POINTER);
    EXPECT(grundy_save_write(game, 0, &save, 0, NULL, sizeof bytes, NULL), GRUNDY_BAD_POINTER);
    EXPECT(grundy_save_read(game, 0, NULL, bytes, sizeof bytes, &save), GRUNDY_BAD_POINTER);
    EXPECT(grundy_save_read(game, 0, bytes, NULL, sizeof bytes, bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_save_next_slot(bytes, NULL, sizeof bytes, &byte, &byte), GRUNDY_BAD_POINTER);
    EXPECT(grundy_save_next_slot(bytes, bytes, sizeof bytes, NULL, &byte), GRUNDY_BAD_POINTER);
    EXPECT(grundy_save_next_slot(bytes, bytes, sizeof bytes, &byte, NULL), GRUNDY_BAD_POINTER);
}

static void every_call_refuses(grundy_game game, grundy_status status) {
    grundy_save save = {.position.heaps = {1}};
    grundy_move move = {.heaps = {0, 1, 0}};
    grundy_solver *solver;
    size_t size;
    EXPECT(grundy_next_move(game, &save.position, NULL, &move), status);
    EXPECT(grundy_play(game, &save.position, &move), status);
    EXPECT(grundy_bytes_needed(game, GRUNDY_NORMAL, &save.position, &size), status);
    EXPECT(grundy_open(game, GRUNDY_NORMAL, workspace, sizeof workspace, &solver), status);
    EXPECT(grundy_save_write(game, 0, &save, 0, workspace, sizeof workspace, NULL), status);
}

static void bad_rules_are_refused(void) {
    static const uint64_t with_zero[] = {2, 0};
    static const grundy_callbacks no_callbacks;
    static const grundy_game zeros;
    const grundy_game games[] = {
        zeros,
        grundy_nim(0),
        grundy_nim(GRUNDY_MAX_HEAPS + 1),
        grundy_nim(65537),
        grundy_octal("0.78", 1),
        grundy_octal("407", 1),
        grundy_octal("", 1),
        grundy_octal("0.\xFF", 1),
        grundy_subtraction(with_zero, 2, 1),
        grundy_subtraction(with_zero, 0, 1),
        grundy_grundys_game(SIZE_MAX),
        grundy_custom_wide(&fibonacci_nim, GRUNDY_MAX_WORDS + 1),
    };
    for (size_t i = 0; i < LENGTH(games); i++) {
        every_call_refuses(games[i], GRUNDY_BAD_RULES);
    }
    every_call_refuses(grundy_octal(NULL, 1), GRUNDY_BAD_POINTER);
    every_call_refuses(grundy_subtraction(NULL, 1, 1), GRUNDY_BAD_POINTER);
    every_call_refuses(grundy_subtraction(with_zero, SIZE_MAX, 1), GRUNDY_BAD_ARGUMENT);
    every_call_refuses(grundy_custom(NULL), GRUNDY_BAD_POINTER);
    every_call_refuses(grundy_custom(&no_callbacks), GRUNDY_BAD_POINTER);
}

static void bad_positions_are_refused(void) {
    const struct {
        grundy_game game;
        grundy_position position;
    } cases[] = {
        {grundy_chomp(), {.rows = {0}}},       {grundy_chomp(), {.rows = {2, 3}}},
        {grundy_chomp(), {.rows = {2, 0, 1}}}, {grundy_chomp(), {.rows = {63, 1}}},
        {grundy_chomp(), {.rows = {255}}},     {grundy_custom(&pins), {.words = {UINT64_MAX}}},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        grundy_solver *solver;
        grundy_reply reply;
        uint64_t nimber;
        OK(grundy_open(cases[i].game, GRUNDY_NORMAL, workspace, sizeof workspace, &solver));
        EXPECT(grundy_solver_value(solver, &cases[i].position, ALL, &nimber), GRUNDY_BAD_POSITION);
        EXPECT(grundy_solver_reply(solver, &cases[i].position, GRUNDY_EASY, 0, ALL, &reply), GRUNDY_BAD_POSITION);
        EXPECT(grundy_next_move(cases[i].game, &cases[i].position, NULL, &reply.choice), GRUNDY_BAD_POSITION);
    }
}

static void refused_moves_change_nothing(void) {
    const struct {
        grundy_game game;
        grundy_position position;
        grundy_move move;
        grundy_status status;
    } cases[] = {
        {grundy_nim(2), {.heaps = {3, 5}}, {.nim = {0, 0}}, GRUNDY_ILLEGAL_MOVE},
        {grundy_nim(2), {.heaps = {3, 5}}, {.nim = {0, 4}}, GRUNDY_ILLEGAL_MOVE},
        {grundy_nim(2), {.heaps = {3, 5, 7}}, {.nim = {2, 1}}, GRUNDY_ILLEGAL_MOVE},
        {grundy_wythoff(), {.heaps = {3, 5}}, {.wythoff = {1, 2}}, GRUNDY_ILLEGAL_MOVE},
        {grundy_wythoff(), {.heaps = {3, 5}}, {.wythoff = {4, 4}}, GRUNDY_ILLEGAL_MOVE},
        {grundy_chomp(), {.rows = {3, 3}}, {.chomp = {0, 0}}, GRUNDY_ILLEGAL_MOVE},
        {grundy_chomp(), {.rows = {3, 3}}, {.chomp = {257, 1}}, GRUNDY_ILLEGAL_MOVE},
        {grundy_octal("0.77", 2), {.heaps = {9}}, {.heaps = {65536, 1, 0}}, GRUNDY_ILLEGAL_MOVE},
        {grundy_octal("0.77", 2), {.heaps = {9}}, {.heaps = {0, 3, 0}}, GRUNDY_ILLEGAL_MOVE},
        {grundy_octal("0.77", 2), {.heaps = {9, 1}}, {.heaps = {0, 1, 2}}, GRUNDY_TOO_MANY_PARTS},
        {grundy_grundys_game(2), {.heaps = {8}}, {.heaps = {0, 0, 4}}, GRUNDY_ILLEGAL_MOVE},
        {grundy_custom(&pins), {.words = {7}}, {.custom = 5}, GRUNDY_ILLEGAL_MOVE},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        grundy_position position = cases[i].position;
        EXPECT(grundy_play(cases[i].game, &position, &cases[i].move), cases[i].status);
        CHECK(memcmp(&position, &cases[i].position, sizeof position) == 0);
    }
}

static void choices_are_checked(void) {
    const grundy_position position = {.heaps = {1}};
    grundy_solver *solver;
    grundy_reply reply;
    size_t size;
    EXPECT(grundy_bytes_needed(grundy_nim(1), 2, &position, &size), GRUNDY_BAD_ARGUMENT);
    EXPECT(grundy_open(grundy_nim(1), 256, workspace, sizeof workspace, &solver), GRUNDY_BAD_ARGUMENT);
    EXPECT(grundy_open(grundy_nim(1), GRUNDY_NORMAL, workspace, SIZE_MAX, &solver), GRUNDY_BAD_ARGUMENT);
    OK(grundy_open(grundy_nim(1), GRUNDY_NORMAL, workspace, sizeof workspace, &solver));
    EXPECT(grundy_solver_reply(solver, &position, GRUNDY_BEGINNER + 11, 0, ALL, &reply), GRUNDY_BAD_ARGUMENT);

    const grundy_save saves[] = {{.convention = 2}, {.level = 15}, {.turn = 2}};
    for (size_t i = 0; i < LENGTH(saves); i++) {
        EXPECT(grundy_save_write(grundy_nim(1), 0, &saves[i], 0, workspace, 64, NULL), GRUNDY_BAD_ARGUMENT);
    }
}

static void stale_solvers_are_refused(void) {
    static uint64_t copy[LENGTH(workspace)];
    const grundy_position position = {.heaps = {1}};
    grundy_solver *solver;
    grundy_text_solver *text_solver;
    uint64_t nimber;
    EXPECT(grundy_solver_value((void *)copy, &position, ALL, &nimber), GRUNDY_NOT_OPEN);

    OK(grundy_open(grundy_wythoff(), GRUNDY_NORMAL, workspace, sizeof workspace, &solver));
    memcpy(copy, workspace, sizeof copy);
    EXPECT(grundy_solver_value((void *)copy, &position, ALL, &nimber), GRUNDY_NOT_OPEN);

    OK(grundy_text_open(GRUNDY_NORMAL, workspace, sizeof workspace, &text_solver));
    EXPECT(grundy_solver_value(solver, &position, ALL, &nimber), GRUNDY_NOT_OPEN);

    OK(grundy_open(grundy_wythoff(), GRUNDY_NORMAL, workspace, sizeof workspace, &solver));
    EXPECT(grundy_text_load(text_solver, "*", NULL), GRUNDY_NOT_OPEN);

    EXPECT(grundy_open(grundy_chomp(), GRUNDY_NORMAL, workspace, 64, &solver), GRUNDY_OUT_OF_MEMORY);
    EXPECT(grundy_solver_value(solver, &position, ALL, &nimber), GRUNDY_NOT_OPEN);
}

void test_bad_input(void) {
    static uint64_t aligned[32];
    const grundy_game games[] = {grundy_nim(1), grundy_chomp(), grundy_octal("0.77", 2), grundy_custom(&pins)};
    for (size_t i = 0; i < LENGTH(games); i++) {
        every_pointer_is_checked(games[i], NULL);
        every_pointer_is_checked(games[i], (char *)aligned + 1);
    }
    statuses_have_fixed_numbers_and_distinct_names();
    bad_rules_are_refused();
    bad_positions_are_refused();
    refused_moves_change_nothing();
    choices_are_checked();
    stale_solvers_are_refused();
}
