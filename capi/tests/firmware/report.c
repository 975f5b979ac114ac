#include "report.h"
#include "board.h"

bool report(const char *name, grundy_convention convention, bool passed, size_t workspace) {
    const size_t stack = board_stack_used();
    board_print(name);
    board_print(convention == GRUNDY_MISERE ? ", misere: " : ": ");
    board_print(passed ? "passed, workspace " : "FAILED, workspace ");
    board_print_number(workspace);
    board_print(", stack ");
    board_print_number(stack);
    board_print("\n");
    board_stack_used();
    return passed;
}
