#include "../own_games.h"
#include "check.h"

#include <stdio.h>
#include <string.h>

enum { TAG = 7, SEQUENCE = 200 };

// Standard input holds what saves.rs wrote for the same games, in the same order.
static void is_as_in_rust(grundy_game game, grundy_save save) {
    uint8_t ours[GRUNDY_MAX_SAVE_BYTES], theirs[GRUNDY_MAX_SAVE_BYTES];
    size_t length;
    OK(grundy_save_write(game, TAG, &save, SEQUENCE, ours, sizeof ours, &length));
    CHECK(fread(theirs, 1, length, stdin) == length && memcmp(ours, theirs, length) == 0);

    grundy_save read;
    OK(grundy_save_read(game, TAG, theirs, NULL, length, &read));
    CHECK(memcmp(&read.position, &save.position, sizeof save.position) == 0);
    CHECK(read.convention == save.convention && read.level == save.level && read.turn == save.turn);

    OK(grundy_save_write(game, TAG, &save, SEQUENCE, lend(length, 1), length, NULL));
    EXPECT(grundy_save_write(game, TAG, &save, 0, lend(length - 1, 1), length - 1, NULL), GRUNDY_BUFFER_TOO_SHORT);
    EXPECT(grundy_save_read(game, TAG + 1, ours, NULL, length, &read), GRUNDY_SAVE_OTHER_GAME);
    EXPECT(grundy_save_read(grundy_nim(5), TAG, ours, NULL, length, &read), GRUNDY_SAVE_OTHER_GAME);
    EXPECT(grundy_save_read(game, TAG, ours, NULL, length - 1, &read), GRUNDY_SAVE_DAMAGED);
    for (size_t bit = 0; bit < 8 * length; bit++) {
        memcpy(theirs, ours, length);
        theirs[bit / 8] ^= (uint8_t)(1 << bit % 8);
        EXPECT(grundy_save_read(game, TAG, theirs, NULL, length, &read), GRUNDY_SAVE_DAMAGED);
    }
}

static void a_position_of_another_game_is_refused(void) {
    grundy_save save = {.position.heaps = {UINT64_MAX}};
    uint8_t bytes[17];
    OK(grundy_save_write(grundy_nim(1), TAG, &save, 0, bytes, sizeof bytes, NULL));
    EXPECT(grundy_save_read(grundy_chomp(), TAG, bytes, NULL, sizeof bytes, &save), GRUNDY_SAVE_OTHER_GAME);
    EXPECT(grundy_save_read(grundy_custom(&pins), TAG, bytes, NULL, sizeof bytes, &save), GRUNDY_SAVE_OTHER_GAME);
    EXPECT(grundy_save_write(grundy_chomp(), TAG, &save, 0, bytes, sizeof bytes, NULL), GRUNDY_BAD_POSITION);
}

static void a_later_format_is_told_apart(void) {
    // Version 200 with no contents; the CRC is zlib's.
    static const uint8_t later[] = {200, 0, 0, 0xEA, 0x1E, 0xFD, 0x60};
    grundy_save save;
    EXPECT(grundy_save_read(grundy_nim(1), TAG, later, NULL, sizeof later, &save), GRUNDY_SAVE_NEWER);
}

static void two_slots_survive_a_loss_of_power(void) {
    const grundy_game game = grundy_nim(1);
    uint8_t flash[2][32], bytes[32], slot, sequence;
    grundy_save read;
    memset(flash, 0xFF, sizeof flash);
    EXPECT(grundy_save_read(game, TAG, flash[0], flash[1], 32, &read), GRUNDY_SAVE_EMPTY);
    for (uint64_t count = 0; count < 300; count++) {
        const grundy_save save = {.position.heaps = {count}};
        size_t length;
        OK(grundy_save_next_slot(flash[0], flash[1], 32, &slot, &sequence));
        OK(grundy_save_write(game, TAG, &save, sequence, bytes, sizeof bytes, &length));
        memset(flash[slot], 0xFF, 32);
        for (size_t done = count == 0 ? length : 0; done <= length; done++) {
            memcpy(flash[slot], bytes, done);
            OK(grundy_save_read(game, TAG, flash[0], flash[1], 32, &read));
            CHECK(read.position.heaps[0] == (memcmp(flash[slot], bytes, length) == 0 ? count : count - 1));
        }
    }
}

void test_saves(void) {
    is_as_in_rust(grundy_nim(3), (grundy_save){{.heaps = {3, 5, 6}}, GRUNDY_NORMAL, GRUNDY_EASY, GRUNDY_HUMAN});
    is_as_in_rust(grundy_wythoff(),
                  (grundy_save){{.heaps = {UINT64_MAX, 9}}, GRUNDY_MISERE, GRUNDY_MEDIUM, GRUNDY_HUMAN});
    is_as_in_rust(grundy_chomp(), (grundy_save){{.rows = {7, 7, 4, 1}}, GRUNDY_NORMAL, GRUNDY_HARD, GRUNDY_COMPUTER});
    is_as_in_rust(grundy_octal("0.77", 16),
                  (grundy_save){{.heaps = {20, 0, 3}}, GRUNDY_MISERE, GRUNDY_PERFECT, GRUNDY_COMPUTER});
    is_as_in_rust(grundy_custom_wide(&fibonacci_nim, 2), (grundy_save){.position.words = {30, 4}});
    CHECK(getchar() == EOF);
    a_position_of_another_game_is_refused();
    a_later_format_is_told_apart();
    two_slots_survive_a_loss_of_power();
}
