// Solves a sum with the text calls, and checks its winning move.
#include "board.h"
#include "grundy.h"
#include "heap.h"
#include "report.h"

static uint8_t workspace[16384];

int main(void) {
    static const char position[] = "chomp 6x8 + wythoff 9 9 + kayles 1000000000000";
    static char after[sizeof position + 16];
    size_t size = 0;
    uint64_t nimber = 0, left = 1;
    grundy_text_solver *solver;
    board_stack_used();
    const bool passed = grundy_text_bytes_needed(position, GRUNDY_NORMAL, &size) == GRUNDY_OK &&
                        size <= sizeof workspace && grundy_value(position, workspace, size, &nimber) == GRUNDY_OK &&
                        grundy_text_open(GRUNDY_NORMAL, workspace, size, &solver) == GRUNDY_OK &&
                        grundy_text_load(solver, position, NULL) == GRUNDY_OK &&
                        grundy_text_winning_move(solver, UINT32_MAX) == GRUNDY_OK &&
                        grundy_text_write(solver, GRUNDY_TEXT_AFTER, after, sizeof after, NULL) == GRUNDY_OK &&
                        grundy_text_close(solver) == GRUNDY_OK &&
                        grundy_value(after, workspace, size, &left) == GRUNDY_OK;
    board_print("heap ");
    board_print_number(heap_bytes_used());
    board_print(" for ");
    return report(position, GRUNDY_NORMAL, passed && nimber == (32 ^ 16 ^ 1) && left == 0, size) ? 0 : 1;
}
