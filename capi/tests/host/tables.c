// tables FOLDER: plays by the tables that tables.rs wrote there, and checks each answer by a search.
#include "../own_games.h"
#include "check.h"

#include <stdio.h>

static uint8_t table[4096], workspace[GRUNDY_TABLE_WORKSPACE];

static size_t read_table(const char *folder, const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.table", folder, name);
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    const size_t size = fread(table, 1, sizeof table, file);
    fclose(file);
    return size;
}

static grundy_outcome searched(grundy_game game, grundy_convention convention, const grundy_position *position) {
    grundy_outcome outcome;
    OK(grundy_solver_outcome(solver_for(game, convention, position), position, ALL, &outcome));
    return outcome;
}

static void plays_out(grundy_solver *solver, grundy_game game, grundy_convention convention, grundy_position position) {
    grundy_reply reply;
    for (uint32_t seed = 0; grundy_next_move(game, &position, NULL, &reply.choice) == GRUNDY_OK; seed++) {
        const grundy_outcome right = searched(game, convention, &position);
        grundy_outcome outcome;
        OK(grundy_solver_outcome(solver, &position, ALL, &outcome));
        OK(grundy_solver_reply(solver, &position, GRUNDY_PERFECT, seed, ALL, &reply));
        OK(grundy_play(game, &position, &reply.choice));
        CHECK(outcome == right && reply.verdict == (right == GRUNDY_N ? GRUNDY_WINNING : GRUNDY_LOST));
        CHECK(searched(game, convention, &position) != right);
    }
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    grundy_solver *solver;
    grundy_reply reply;
    size_t size = 0;
    for (grundy_convention convention = GRUNDY_NORMAL; convention <= GRUNDY_MISERE; convention++) {
        size = read_table(arguments[1], convention == GRUNDY_NORMAL ? "pins" : "misere-pins");
        OK(grundy_open_table(&pins, 1, table, size, workspace, sizeof workspace, &solver));
        for (uint64_t standing = 1; standing < 0x400; standing += 31) {
            plays_out(solver, grundy_custom(&pins), convention, (grundy_position){.words = {standing}});
        }
        const grundy_position wider = {.words = {0xFFFFFFFF}};
        EXPECT(grundy_solver_reply(solver, &wider, GRUNDY_PERFECT, 0, ALL, &reply), GRUNDY_NOT_COVERED);
    }
    const grundy_position coins = {.words = {5, 4}};
    OK(grundy_open_table(&fibonacci_nim, 2, table, size, workspace, sizeof workspace, &solver));
    EXPECT(grundy_solver_reply(solver, &coins, GRUNDY_PERFECT, 0, ALL, &reply), GRUNDY_WRONG_TABLE);
    EXPECT(grundy_open_table(&pins, 5, table, size, workspace, sizeof workspace, &solver), GRUNDY_BAD_RULES);
    EXPECT(grundy_open_table(&pins, 1, table, size, workspace, 8, &solver), GRUNDY_OUT_OF_MEMORY);
    EXPECT(grundy_open_chomp_table(table, size, workspace, sizeof workspace, &solver), GRUNDY_WRONG_TABLE);

    size = read_table(arguments[1], "chomp");
    EXPECT(grundy_open_chomp_table(table, size - 1, workspace, sizeof workspace, &solver), GRUNDY_WRONG_TABLE);
    OK(grundy_open_chomp_table(table, size, workspace, sizeof workspace, &solver));
    plays_out(solver, grundy_chomp(), GRUNDY_NORMAL, (grundy_position){.rows = {8, 8, 8, 8, 8, 8}});
    lend(0, 0);
    return 0;
}
