// Plays GAME alone with every typed call, for the flash that this takes. Perfect starts, and must beat easy.
#include "../own_games.h"

static uint8_t workspace[4096];
static grundy_position position = {.START};

int main(void) {
    const grundy_game game = GAME;
    grundy_solver *solver;
    uint64_t nimber;
    grundy_outcome outcome;
    grundy_reply reply;
    if (grundy_open(game, GRUNDY_NORMAL, workspace, sizeof workspace, &solver) != GRUNDY_OK ||
        grundy_solver_value(solver, &position, UINT32_MAX, &nimber) != GRUNDY_OK || nimber != NIMBER ||
        grundy_solver_outcome(solver, &position, UINT32_MAX, &outcome) != GRUNDY_OK || outcome != GRUNDY_N ||
        grundy_solver_winning_move(solver, &position, UINT32_MAX, &reply.choice) != GRUNDY_OK) {
        return 1;
    }
    uint32_t moves = 0;
    for (; grundy_next_move(game, &position, NULL, &reply.choice) == GRUNDY_OK; moves++) {
        const grundy_level level = moves % 2 == 0 ? GRUNDY_PERFECT : GRUNDY_EASY;
        if (grundy_solver_reply(solver, &position, level, moves, UINT32_MAX, &reply) != GRUNDY_OK ||
            grundy_play(game, &position, &reply.choice) != GRUNDY_OK) {
            return 1;
        }
    }
    return moves % 2 == 1 ? 0 : 1;
}
