// Puts every text call to each line of positions.txt in both conventions, and reports the stack that this takes.
#include "board.h"
#include "grundy.h"
#include "heap.h"
#include "report.h"

enum { BUDGET = 1000 };

static uint8_t workspace[64 * 1024];
static char lines[16 * 1024], written[1024];

// What a short budget or this workspace may lead to.
static bool is_sound(grundy_status status) {
    return status < GRUNDY_BAD_POINTER || (status >= GRUNDY_OUT_OF_MEMORY && status < GRUNDY_SAVE_EMPTY);
}

static void write_every_part(grundy_text_solver *solver) {
    for (grundy_part part = GRUNDY_TEXT_POSITION; part <= GRUNDY_TEXT_FAULT; part++) {
        grundy_text_write(solver, part, written, sizeof written, NULL);
    }
}

static bool ask_everything(const char *text, grundy_convention convention) {
    grundy_text_solver *solver;
    size_t size;
    uint64_t nimber;
    grundy_outcome outcome;
    bool passed = is_sound(grundy_text_bytes_needed(text, convention, &size));
    if (grundy_text_open(convention, workspace, sizeof workspace, &solver) != GRUNDY_OK ||
        grundy_text_load(solver, "kaylse 3", NULL) != GRUNDY_BAD_TEXT) {
        return false;
    }
    write_every_part(solver);
    passed &= grundy_text_load(solver, text, NULL) == GRUNDY_OK && is_sound(grundy_text_next_move(solver));
    write_every_part(solver);
    passed &= is_sound(grundy_text_reply(solver, GRUNDY_PERFECT, 1, 8 * BUDGET, NULL));
    passed &= is_sound(grundy_text_reply(solver, GRUNDY_EASY, 1, BUDGET, NULL));
    passed &= is_sound(grundy_text_outcome(solver, BUDGET, &outcome));
    passed &= is_sound(grundy_text_winning_move(solver, BUDGET));
    write_every_part(solver);
    const bool is_quick = grundy_text_value(solver, BUDGET, &nimber) == GRUNDY_OK;
    passed &= grundy_text_close(solver) == GRUNDY_OK;
    passed &= !is_quick || grundy_value(text, workspace, sizeof workspace, &nimber) == GRUNDY_OK;
    return report(text, convention, passed && heap_blocks_in_use() == 0, sizeof workspace);
}

int main(void) {
    static const char name[] = "positions.txt";
    const size_t length = board_read(name, sizeof name - 1, lines, sizeof lines);
    bool passed = length > 0 && length < sizeof lines;
    board_stack_used();
    for (size_t start = 0, place = 0; passed && place < length; place++) {
        if (lines[place] == '\n') {
            lines[place] = '\0';
            passed = ask_everything(lines + start, GRUNDY_NORMAL) && ask_everything(lines + start, GRUNDY_MISERE);
            start = place + 1;
        }
    }
    return passed ? 0 : 1;
}
