// A whole Wythoff toy on the lookup calls. It plays seeded games against itself, at every level and in both
// conventions, and prints each reply for wythoff.awk to check.
#include "board.h"
#include "grundy.h"

enum { GAMES = 400, LARGEST = 99, BUDGET = 50 };

static uint8_t workspace[220];
static grundy_position position;
static grundy_reply reply;
static grundy_solver *solver;
static uint32_t seed;

static uint32_t random_heap(void) {
    seed = seed * 1664525 + 1013904223;
    return (seed >> 16) * (LARGEST + 1) >> 16;
}

static void print(uint64_t number) {
    board_print_number((uint32_t)number);
    board_print(" ");
}

// The first games start from the largest positions, won and lost, and the others from random ones.
static void deal(uint32_t game) {
    static const uint8_t largest[4][2] = {{99, 99}, {99, 61}, {60, 97}, {98, 99}};
    for (size_t heap = 0; heap < 2; heap++) {
        position.heaps[heap] = game < 32 ? largest[game / 8][heap] : random_heap();
    }
}

// Not inlined, like `open_solver`, so that its copy of the game is off the stack during the thinking.
__attribute__((noinline)) static grundy_status play_reply(void) {
    print(position.heaps[0]), print(position.heaps[1]);
    const grundy_status status = grundy_play(grundy_wythoff_lookup(), &position, &reply.choice);
    print(position.heaps[0]), print(position.heaps[1]);
    board_print("\n");
    return status;
}

__attribute__((noinline)) static grundy_status open_solver(grundy_convention convention) {
    return grundy_open(grundy_wythoff_lookup(), convention, workspace, sizeof workspace, &solver);
}

static grundy_status take_turn(grundy_convention convention, grundy_level level) {
    board_instructions();
    grundy_status status;
    do {
        status = grundy_solver_reply(solver, &position, level, seed++, BUDGET, &reply);
    } while (status == GRUNDY_PENDING);
    const uint32_t instructions = board_instructions();
    if (status != GRUNDY_OK) {
        return status;
    }
    print(convention), print(level), print(reply.verdict), print(instructions);
    return play_reply();
}

int main(void) {
    board_stack_used();
    for (uint32_t game = 0; game < GAMES; game++) {
        const grundy_convention convention = game % 2;
        grundy_status status = open_solver(convention);
        deal(game);
        for (uint32_t turn = 0; status == GRUNDY_OK; turn++) {
            status = take_turn(convention, turn % 2 == 0 ? GRUNDY_PERFECT : game / 2 % 4);
        }
        if (status != GRUNDY_NO_MOVE) {
            return 1;
        }
    }
    const size_t stack = board_stack_used();
    board_print("stack ");
    print(stack);
    board_print("\n");
    return 0;
}
