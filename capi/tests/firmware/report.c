#include "report.h"
#include "board.h"

#include <stdio.h>

bool report(const char *name, bool passed, size_t workspace) {
    const unsigned stack = board_stack_used();
    char line[96];
    snprintf(line, sizeof line, "%s: %s, workspace %u, stack %u\n", name, passed ? "passed" : "FAILED",
             (unsigned)workspace, stack);
    board_print(line);
    board_stack_used();
    return passed;
}
