// player ELF: plays against the Chomp sketch on a simulated ATmega328P, through its UART.
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GAMES = 40, ROWS = 6, COLUMNS = 8, HERTZ = 16000000 };

static avr_t *chip;
static char heard[512];
static size_t heard_length;

static void check(bool holds, const char *what, const char *typed) {
    if (!holds) {
        fprintf(stderr, "%s. After \"%s\" it said:\n%s", what, typed, heard);
        exit(1);
    }
}

// A bar has a bit for each square, in reading order.
static uint64_t bitten(uint64_t bar, int square) {
    for (int row = square / COLUMNS; row < ROWS; row++) {
        bar &= ~((UINT64_C(0xFF) << square % COLUMNS & 0xFF) << row * COLUMNS);
    }
    return bar;
}

// From the rules alone: a position is lost if no move leads to a lost one.
static bool is_lost(uint64_t bar) {
    enum { SLOTS = 100003 };
    static uint64_t known[SLOTS];
    if (known[bar % SLOTS] >> 1 != bar) {
        bool can_win = false;
        for (int square = 1; square < ROWS * COLUMNS && !can_win; square++) {
            can_win = bar >> square & 1 && is_lost(bitten(bar, square));
        }
        known[bar % SLOTS] = bar << 1 | !can_win;
    }
    return known[bar % SLOTS] & 1;
}

static void hear(avr_irq_t *line, uint32_t letter, void *context) {
    (void)line, (void)context;
    check(heard_length + 1 < sizeof heard, "It says too much", "");
    heard[heard_length++] = (char)letter;
    heard[heard_length] = '\0';
}

static avr_irq_t *uart(int line) { return avr_io_getirq(chip, AVR_IOCTL_UART_GETIRQ('0'), line); }

// Types, and runs the chip until it asks its next question.
static const char *say(const char *typed) {
    heard[heard_length = 0] = '\0';
    for (const char *letter = typed; *letter; letter++) {
        avr_raise_irq(uart(UART_IRQ_INPUT), (uint8_t)*letter);
    }
    const avr_cycle_count_t deadline = chip->cycle + HERTZ;
    while (heard_length < 3 || heard[heard_length - 3] != '?' || heard[heard_length - 1] != '\n') {
        check(avr_run(chip) == cpu_Running && chip->cycle < deadline, "It asks nothing", typed);
    }
    return heard;
}

static void restart(void) {
    avr_reset(chip);
    // No echo to the terminal, and no pause while the sketch waits.
    avr_ioctl(chip, AVR_IOCTL_UART_SET_FLAGS('0'), &(uint32_t){0});
    say("");
}

// The square that follows these words in what the sketch has said.
static int square_after(const char *words, uint64_t bar) {
    const char *said = strstr(heard, words);
    check(said != NULL, words, "a move");
    said += strlen(words);
    const int square = (said[0] - 'a') * COLUMNS + said[1] - '1';
    check(square > 0 && square < ROWS * COLUMNS && bar >> square & 1, "Illegal", "a move");
    return square;
}

// Plays one game, by the hints or at random, and checks each reply.
static void play(bool follows_hints) {
    for (uint64_t bar = (UINT64_C(1) << ROWS * COLUMNS) - 1; bar != 1;) {
        int square = 0;
        if (follows_hints) {
            say("h\n");
            square = square_after("Try ", bar);
        }
        while (square == 0 || !(bar >> square & 1)) {
            square = rand() % (ROWS * COLUMNS);
        }
        const char typed[] = {(char)('a' + square / COLUMNS), (char)('1' + square % COLUMNS), '\n', '\0'};
        say(typed);
        bar = bitten(bar, square);
        check(!follows_hints || is_lost(bar), "It missed a win in a hint", typed);
        check((bar == 1) == (strstr(heard, "You win") != NULL), "The wrong ending", typed);
        if (bar != 1) {
            const bool can_win = !is_lost(bar);
            bar = bitten(bar, square_after("I bite ", bar));
            check(!can_win || is_lost(bar), "It missed a win", typed);
            check((bar == 1) == (strstr(heard, "I win") != NULL), "The wrong ending", typed);
        }
    }
}

static void expect(const char *typed, const char *answer) { check(strstr(say(typed), answer), answer, typed); }

int main(int count, char **arguments) {
    elf_firmware_t firmware = {.frequency = HERTZ};
    if (count != 2 || elf_read_firmware(arguments[1], &firmware) != 0) {
        fputs("usage: player ELF\n", stderr);
        return 2;
    }
    chip = avr_make_mcu_by_name("atmega328p");
    avr_init(chip);
    avr_load_firmware(chip, &firmware);
    avr_irq_register_notify(uart(UART_IRQ_OUTPUT), hear, NULL);

    restart();
    static const char *const bad_lines[] = {"a1\n", "a9\n", "g1\n", "b0\n", "b\n", "2\n", "b22\n", "-1\n", "l5\n"};
    for (size_t line = 0; line < sizeof bad_lines / sizeof *bad_lines; line++) {
        expect(bad_lines[line], "no square");
    }
    for (int game = 0; game < GAMES; game++) {
        play(game % 10 == 0);
    }
    expect(" B 1\r\n", "I bite a2");
    printf("The sketch's replies and hints are right in %d games.\n", GAMES);
    return 0;
}
