// ESP-IDF's malloc aligns to 4 bytes, though a uint64_t asks for 8 there.
#include "../own_games.h"
#include "check.h"

#include <string.h>

enum { TAG = 1 };

// The test copies to and from these places, since C itself may not use them as their types.
static void *skewed(size_t index) {
    static uint64_t memory[4][32];
    return (uint8_t *)memory[index] + 4;
}

static uint64_t number_at(const void *place) {
    uint64_t number;
    memcpy(&number, place, sizeof number);
    return number;
}

static void every_call_accepts(grundy_game game, grundy_position start, uint64_t nimber) {
    const grundy_save state = {.position = start, .level = GRUNDY_HARD};
    void *position = memcpy(skewed(0), &state, sizeof state), *move = skewed(1), *value = skewed(2);
    grundy_solver *solver = solver_for(game, GRUNDY_NORMAL, position);
    OK(grundy_solver_value(solver, position, ALL, value));
    CHECK(number_at(value) == nimber);

    uint8_t bytes[GRUNDY_MAX_SAVE_BYTES];
    OK(grundy_save_write(game, TAG, position, 0, bytes, sizeof bytes, NULL));
    OK(grundy_save_read(game, TAG, bytes, NULL, sizeof bytes, skewed(3)));
    CHECK(memcmp(skewed(3), position, offsetof(grundy_save, turn)) == 0);

    OK(grundy_next_move(game, position, NULL, move));
    OK(grundy_next_move(game, position, move, move));
    OK(grundy_solver_winning_move(solver, position, ALL, move));
    OK(grundy_solver_reply(solver, position, GRUNDY_PERFECT, 0, ALL, move));
    OK(grundy_play(game, position, move));
    OK(grundy_solver_value(solver, position, ALL, value));
    CHECK(number_at(value) == 0);
}

void test_alignment(void) {
    every_call_accepts(grundy_nim(3), (grundy_position){.heaps = {3, 5, 7}}, 1);
    every_call_accepts(grundy_wythoff(), (grundy_position){.heaps = {9, 9}}, 16);
    every_call_accepts(grundy_chomp(), (grundy_position){.rows = {7, 7, 7, 7}}, 19);
    every_call_accepts(grundy_octal("0.77", 6), (grundy_position){.heaps = {11}}, 6);
    every_call_accepts(grundy_custom(&pins), (grundy_position){.words = {0x7FF}}, 6);

    OK(grundy_text_value(text_solver_for("*5", GRUNDY_NORMAL), ALL, skewed(0)));
    CHECK(number_at(skewed(0)) == 5);
    OK(grundy_value("*6", lend(4096, 4), 4096, skewed(0)));
    CHECK(number_at(skewed(0)) == 6);
}
