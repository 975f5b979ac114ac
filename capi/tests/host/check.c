#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GUARD = 256, JUNK = 0xA7 };

void check(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
        exit(EXIT_FAILURE);
    }
}

void expect(grundy_status got, grundy_status wanted, const char *what, const char *file, int line) {
    if (got != wanted) {
        fprintf(stderr, "got \"%s\", not \"%s\"\n", grundy_status_name(got), grundy_status_name(wanted));
    }
    check(got == wanted, what, file, line);
}

void *lend(size_t size, size_t skew) {
    static unsigned char *block;
    static size_t start, end;
    for (size_t offset = 1; block && offset <= GUARD; offset++) {
        CHECK(block[start - offset] == JUNK && block[end - 1 + offset] == JUNK);
    }
    free(block);
    start = GUARD + skew;
    end = start + size;
    block = malloc(end + GUARD);
    if (!block) {
        abort();
    }
    memset(block, JUNK, end + GUARD);
    return block + start;
}

grundy_solver *solver_for(grundy_game game, grundy_convention convention, const grundy_position *position) {
    size_t size;
    grundy_solver *solver;
    OK(grundy_bytes_needed(game, convention, position, &size));
    OK(grundy_open(game, convention, lend(size, 1), size, &solver));
    return solver;
}

grundy_text_solver *text_solver_for(const char *text, grundy_convention convention) {
    size_t size;
    grundy_text_solver *solver;
    OK(grundy_text_bytes_needed(text, convention, &size));
    OK(grundy_text_open(convention, lend(size, 1), size, &solver));
    OK(grundy_text_load(solver, text, NULL));
    return solver;
}
