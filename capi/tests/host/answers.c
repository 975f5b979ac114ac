// Prints one line for each claim about a position: its kind, the position and the answer, with tabs between.
// `compare` puts the same questions to the command. The text calls take their positions from standard input.
#include "check.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    grundy_game game;
    // 0 for Chomp.
    size_t heaps;
} typed_game;

static const char *const CONVENTIONS[] = {"normal", "misere"};

static void begin_claim(const char *kind, const typed_game *typed, const grundy_position *position) {
    printf("%s\t%s ", kind, typed->name);
    for (size_t row = 0; typed->heaps == 0 && position->rows[row] > 0; row++) {
        printf(row == 0 ? "%d" : ",%d", position->rows[row]);
    }
    for (size_t heap = 0; heap < typed->heaps; heap++) {
        printf(" %" PRIu64, position->heaps[heap]);
    }
}

static void claim_outcome(const typed_game *typed, grundy_position position, grundy_convention convention) {
    grundy_solver *solver = solver_for(typed->game, convention, &position);
    grundy_outcome outcome;
    grundy_move move;
    OK(grundy_solver_outcome(solver, &position, ALL, &outcome));
    begin_claim(CONVENTIONS[convention], typed, &position);
    puts(outcome == GRUNDY_P ? "\tP" : "\tN");

    const bool has_win = outcome == GRUNDY_N && grundy_next_move(typed->game, &position, NULL, &move) == GRUNDY_OK;
    EXPECT(grundy_solver_winning_move(solver, &position, ALL, &move), has_win ? GRUNDY_OK : GRUNDY_NO_MOVE);
    if (has_win) {
        OK(grundy_play(typed->game, &position, &move));
        begin_claim(CONVENTIONS[convention], typed, &position);
        puts("\tP");
    }
}

static void claim_normal_play(const typed_game *typed, grundy_position position) {
    uint64_t nimber;
    OK(grundy_solver_value(solver_for(typed->game, GRUNDY_NORMAL, &position), &position, ALL, &nimber));
    begin_claim("value", typed, &position);
    printf("\t%" PRIu64 "\n", nimber);
    claim_outcome(typed, position, GRUNDY_NORMAL);
}

static void claim_all(const typed_game *typed, grundy_position position) {
    claim_normal_play(typed, position);
    claim_outcome(typed, position, GRUNDY_MISERE);

    grundy_move move;
    unsigned count = 0;
    while (grundy_next_move(typed->game, &position, count == 0 ? NULL : &move, &move) == GRUNDY_OK) {
        count++;
    }
    begin_claim("moves", typed, &position);
    printf("\t%u\n", count);
}

static void claim_typed(void) {
    static const uint64_t set[] = {4, 1, 3, 1};
    const typed_game games[] = {
        {"nim", grundy_nim(2), 2},
        {"wythoff", grundy_wythoff(), 2},
        {"kayles", grundy_octal("0.77", 3), 3},
        {"octal:4.07", grundy_octal("4.07", 3), 3},
        {"subtract:1,3,4", grundy_subtraction(set, LENGTH(set), 2), 2},
        {"grundys-game", grundy_grundys_game(3), 3},
        {"subtract-a-square", grundy_subtract_a_square(2), 2},
    };
    for (size_t i = 0; i < LENGTH(games); i++) {
        for (uint64_t small = 0; small < 70; small++) {
            claim_all(&games[i], (grundy_position){.heaps = {small % 10, small / 10}});
        }
        claim_normal_play(&games[i], (grundy_position){.heaps = {700, 2000}});
    }
    claim_normal_play(&games[0], (grundy_position){.heaps = {UINT64_MAX, 1}});
    claim_outcome(&games[0], (grundy_position){.heaps = {UINT64_MAX, 1}}, GRUNDY_MISERE);
    claim_normal_play(&games[2], (grundy_position){.heaps = {UINT64_MAX, 12}});

    const typed_game chomp = {"chomp", grundy_chomp(), 0};
    for (uint8_t top = 1; top <= 9; top++) {
        for (uint8_t lower = 0; lower <= top; lower++) {
            claim_all(&chomp, (grundy_position){.rows = {top, lower, lower, lower, lower / 2, lower / 2, lower / 3}});
        }
    }
}

static void print_part(grundy_text_solver *solver, grundy_part part, const char *end) {
    char text[512];
    OK(grundy_text_write(solver, part, text, sizeof text, NULL));
    printf("%s%s", text, end);
}

static void claim_text(const char *position) {
    size_t size;
    uint64_t nimber;
    OK(grundy_text_bytes_needed(position, GRUNDY_NORMAL, &size));
    OK(grundy_value(position, lend(size, 1), size, &nimber));
    printf("value\t%s\t%" PRIu64 "\n", position, nimber);

    for (grundy_convention convention = GRUNDY_NORMAL; convention <= GRUNDY_MISERE; convention++) {
        grundy_text_solver *solver = text_solver_for(position, convention);
        unsigned count = 0;
        while (grundy_text_next_move(solver) == GRUNDY_OK) {
            count++;
        }
        grundy_outcome outcome;
        OK(grundy_text_outcome(solver, ALL, &outcome));
        printf("moves\t%s\t%u\n", position, count);
        printf("%s\t%s\t%s\n", CONVENTIONS[convention], position, outcome == GRUNDY_P ? "P" : "N");

        const bool has_win = outcome == GRUNDY_N && count > 0;
        EXPECT(grundy_text_winning_move(solver, ALL), has_win ? GRUNDY_OK : GRUNDY_NO_MOVE);
        if (has_win) {
            printf("%s-win\t", CONVENTIONS[convention]);
            print_part(solver, GRUNDY_TEXT_POSITION, "\t");
            print_part(solver, GRUNDY_TEXT_MOVE, " => ");
            print_part(solver, GRUNDY_TEXT_AFTER, "\n");
        }
    }
}

int main(void) {
    char line[256];
    claim_typed();
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        claim_text(line);
    }
    lend(0, 0);
    return 0;
}
