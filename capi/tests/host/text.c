#include "check.h"

#include <string.h>

static uint64_t workspace[4096];

static const char *written(grundy_text_solver *solver, grundy_part part) {
    static char text[256];
    OK(grundy_text_write(solver, part, text, sizeof text, NULL));
    return text;
}

static void any_workspace_is_safe(const char *position, uint64_t published) {
    size_t needed;
    OK(grundy_text_bytes_needed(position, GRUNDY_NORMAL, &needed));
    for (size_t size = 0; size<needed + 16; size += size + 64> needed ? 1 : 1 + size / 256) {
        uint64_t nimber = 0;
        const grundy_status status = grundy_value(position, lend(size, size / 3 % 8), size, &nimber);
        if (status == GRUNDY_OK || size >= needed) {
            CHECK(status == GRUNDY_OK && nimber == published);
        } else {
            CHECK(status == GRUNDY_OUT_OF_MEMORY || status == GRUNDY_STACK_FULL);
        }
    }
}

static void is_refused(const char *position, grundy_status status, size_t place, const char *cause) {
    grundy_text_solver *solver;
    uint64_t nimber = 77;
    size_t fault;
    EXPECT(grundy_value(position, workspace, sizeof workspace, &nimber), status);
    CHECK(nimber == 77);

    OK(grundy_text_open(GRUNDY_NORMAL, workspace, sizeof workspace, &solver));
    OK(grundy_text_load(solver, "*", NULL));
    EXPECT(grundy_text_load(solver, position, &fault), status);
    CHECK(fault == place && strstr(written(solver, GRUNDY_TEXT_FAULT), cause));
    EXPECT(grundy_text_value(solver, ALL, &nimber), GRUNDY_BAD_POSITION);
    EXPECT(grundy_text_reply(solver, GRUNDY_EASY, 0, ALL, NULL), GRUNDY_BAD_POSITION);
    EXPECT(grundy_text_next_move(solver), GRUNDY_BAD_POSITION);

    OK(grundy_text_load(solver, "*2 + *3", NULL));
    OK(grundy_text_value(solver, ALL, &nimber));
    CHECK(nimber == 1 && *written(solver, GRUNDY_TEXT_FAULT) == '\0');
}

static void a_limit_is_told_from_a_fault(void) {
    static char braces[1000001];
    size_t size;
    memset(braces, '{', sizeof braces - 1);
    EXPECT(grundy_text_bytes_needed(braces, GRUNDY_NORMAL, &size), GRUNDY_PAST_LIMIT);
    EXPECT(grundy_text_bytes_needed("nim x", GRUNDY_NORMAL, &size), GRUNDY_BAD_TEXT);
    EXPECT(grundy_text_bytes_needed("\x80", GRUNDY_NORMAL, &size), GRUNDY_NOT_UTF8);
    EXPECT(grundy_text_bytes_needed("wythoff 9999999999 9999999999", GRUNDY_NORMAL, &size), GRUNDY_OUT_OF_MEMORY);
}

static void arguments_are_checked(void *bad) {
    grundy_text_solver *solver;
    uint64_t nimber;
    size_t size;
    grundy_outcome outcome;
    EXPECT(grundy_value(NULL, workspace, sizeof workspace, &nimber), GRUNDY_BAD_POINTER);
    EXPECT(grundy_value("*", NULL, sizeof workspace, &nimber), GRUNDY_BAD_POINTER);
    EXPECT(grundy_value("*", workspace, sizeof workspace, bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_bytes_needed(NULL, GRUNDY_NORMAL, &size), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_bytes_needed("*", GRUNDY_NORMAL, bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_bytes_needed("*", 2, &size), GRUNDY_BAD_ARGUMENT);
    EXPECT(grundy_text_open(GRUNDY_NORMAL, workspace, sizeof workspace, bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_open(2, workspace, sizeof workspace, &solver), GRUNDY_BAD_ARGUMENT);

    solver = text_solver_for("*", GRUNDY_NORMAL);
    EXPECT(grundy_text_load(bad, "*", NULL), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_load(solver, NULL, NULL), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_value(bad, ALL, &nimber), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_value(solver, ALL, bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_outcome(bad, ALL, &outcome), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_outcome(solver, ALL, bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_winning_move(bad, ALL), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_reply(bad, GRUNDY_EASY, 0, ALL, NULL), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_reply(solver, GRUNDY_BEGINNER + 11, 0, ALL, NULL), GRUNDY_BAD_ARGUMENT);
    EXPECT(grundy_text_next_move(bad), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_write(bad, GRUNDY_TEXT_POSITION, NULL, 0, NULL), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_write(solver, GRUNDY_TEXT_POSITION, NULL, 1, NULL), GRUNDY_BAD_POINTER);
    EXPECT(grundy_text_write(solver, 4, NULL, 0, NULL), GRUNDY_BAD_ARGUMENT);
    EXPECT(grundy_text_write(solver, GRUNDY_TEXT_MOVE, NULL, 0, NULL), GRUNDY_NO_MOVE);
}

static void short_buffers_are_cut(void) {
    static const char after[] = "nim 1 1 + wythoff 4 7";
    grundy_text_solver *solver;
    OK(grundy_text_open(GRUNDY_NORMAL, workspace, sizeof workspace, &solver));
    OK(grundy_text_load(solver, "NIM 1, 3+wythoff (4, 7)", NULL));
    OK(grundy_text_winning_move(solver, ALL));
    for (size_t size = 0; size <= sizeof after; size++) {
        char *buffer = lend(size, 1);
        size_t length = 0;
        EXPECT(grundy_text_write(solver, GRUNDY_TEXT_AFTER, buffer, size, &length),
               size == sizeof after ? GRUNDY_OK : GRUNDY_BUFFER_TOO_SHORT);
        CHECK(length == strlen(after));
        CHECK(size == 0 || (strlen(buffer) == size - 1 && strncmp(buffer, after, size - 1) == 0));
    }
}

static void perfect_wins_a_won_game(const char *start, grundy_convention convention, uint32_t seed) {
    grundy_text_solver *solver;
    OK(grundy_text_open(convention, lend(1 << 20, 3), 1 << 20, &solver));
    OK(grundy_text_load(solver, start, NULL));
    unsigned moves = 0;
    for (; grundy_text_next_move(solver) == GRUNDY_OK; moves++) {
        const grundy_level level = moves % 2 == 0 ? GRUNDY_PERFECT : GRUNDY_EASY;
        grundy_verdict verdict;
        grundy_status status;
        while ((status = grundy_text_reply(solver, level, seed++, 5, &verdict)) == GRUNDY_PENDING) {
            CHECK(*written(solver, GRUNDY_TEXT_MOVE) != '\0');
        }
        OK(status);
        CHECK((verdict == GRUNDY_WINNING) == (level == GRUNDY_PERFECT));
        OK(grundy_text_load(solver, written(solver, GRUNDY_TEXT_AFTER), NULL));
    }
    CHECK(moves % 2 == (convention == GRUNDY_NORMAL));
}

static void a_budget_bounds_hopeless_work(void) {
    grundy_text_solver *solver;
    uint64_t nimber;
    OK(grundy_text_open(GRUNDY_NORMAL, lend(1 << 20, 0), 1 << 20, &solver));
    OK(grundy_text_load(solver, "cram 7x9", NULL));
    EXPECT(grundy_text_value(solver, 20000, &nimber), GRUNDY_PENDING);
    EXPECT(grundy_text_winning_move(solver, 0), GRUNDY_PENDING);
    EXPECT(grundy_text_reply(solver, GRUNDY_PERFECT, 0, 1, NULL), GRUNDY_PENDING);
    CHECK(strstr(written(solver, GRUNDY_TEXT_AFTER), "x"));

    OK(grundy_text_load(solver, "chomp 6x8", NULL));
    unsigned slices = 0;
    while (grundy_text_value(solver, 0, &nimber) == GRUNDY_PENDING) {
        CHECK(++slices < 100000);
    }
    CHECK(nimber == 32 && slices > 10);
    EXPECT(grundy_value("chomp 30x30", workspace, sizeof workspace, &nimber), GRUNDY_OUT_OF_MEMORY);
    EXPECT(grundy_value("subtract-a-square 5000000", lend(1 << 24, 0), 1 << 24, &nimber), GRUNDY_TOO_MUCH_WORK);
}

// From the address sanitizer.
size_t __sanitizer_get_current_allocated_bytes(void);

static grundy_text_solver *busy_solver(void *place, size_t size) {
    grundy_text_solver *solver;
    OK(grundy_text_open(GRUNDY_NORMAL, place, size, &solver));
    OK(grundy_text_load(solver, "chomp 5x8 + cram 4x5", NULL));
    EXPECT(grundy_text_reply(solver, GRUNDY_PERFECT, 0, 100, NULL), GRUNDY_PENDING);
    return solver;
}

static void nothing_leaks(void) {
    OK(grundy_text_close(busy_solver(workspace, sizeof workspace)));
    const size_t before = __sanitizer_get_current_allocated_bytes();
    uint64_t nimber;
    OK(grundy_value("chomp 5x8", workspace, sizeof workspace, &nimber));
    CHECK(__sanitizer_get_current_allocated_bytes() == before);

    // A program that never closes, and uses its workspace for other things in between.
    for (int round = 0; round < 10; round++) {
        busy_solver(workspace, sizeof workspace);
        memset(workspace, round, sizeof workspace);
    }
    grundy_text_solver *first = busy_solver(workspace, sizeof workspace / 2);
    grundy_text_solver *second = busy_solver(workspace + LENGTH(workspace) / 2, sizeof workspace / 2);
    OK(grundy_text_next_move(first));
    grundy_text_solver *over_both = busy_solver(workspace, sizeof workspace);
    EXPECT(grundy_text_next_move(second), GRUNDY_NOT_OPEN);
    CHECK(__sanitizer_get_current_allocated_bytes() > before);

    OK(grundy_text_close(over_both));
    CHECK(__sanitizer_get_current_allocated_bytes() == before);
    EXPECT(grundy_text_close(over_both), GRUNDY_NOT_OPEN);
    EXPECT(grundy_text_close(NULL), GRUNDY_BAD_POINTER);
}

void test_text(void) {
    nothing_leaks();
    any_workspace_is_safe("nim 1 3", 2);
    any_workspace_is_safe("chomp 4x7 + wythoff 9 9", 19 ^ 16);
    any_workspace_is_safe("kayles 1000000000000 + subtract:1,3,4 11", 1 ^ 2);
    any_workspace_is_safe("cram 3x4", 1);
    any_workspace_is_safe("{0, *, {*2}}", 2);

    is_refused("", GRUNDY_BAD_TEXT, 0, "expected");
    is_refused("* + wythof 1 2", GRUNDY_BAD_TEXT, 4, "wythoff");
    is_refused("nim 3 \xC3\x28", GRUNDY_NOT_UTF8, 6, "UTF-8");
    is_refused("{0 | *}", GRUNDY_BAD_TEXT, 3, "partizan");
    a_limit_is_told_from_a_fault();
    arguments_are_checked(NULL);
    arguments_are_checked((char *)workspace + 1);

    short_buffers_are_cut();
    for (uint32_t seed = 0; seed < 8000; seed += 1000) {
        perfect_wins_a_won_game("kayles 9 + chomp 3x4 + cram 2x3", GRUNDY_NORMAL, seed);
        perfect_wins_a_won_game("nim 2 3 + *4", GRUNDY_MISERE, seed);
    }
    a_budget_bounds_hopeless_work();
}
