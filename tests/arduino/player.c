// player ELF: plays against the Wythoff sketch on a simulated ATmega328P, through its UART.
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEAPS = 64, HERTZ = 16000000 };

static avr_t *chip;
static char heard[256];
static size_t heard_length;
static bool is_lost[HEAPS][HEAPS];

static void check(bool holds, const char *what, const char *typed) {
    if (!holds) {
        fprintf(stderr, "%s. After \"%s\" it said:\n%s", what, typed, heard);
        exit(1);
    }
}

static bool is_move(int a, int b, int to_a, int to_b) {
    return to_a >= 0 && to_b >= 0 &&
           ((to_a < a && to_b == b) || (to_a == a && to_b < b) || (to_a < a && a - to_a == b - to_b));
}

// From the rules alone: a position is lost if no move leads to a lost one.
static void solve(void) {
    for (int from = 0; from < HEAPS * HEAPS; from++) {
        bool can_win = false;
        for (int to = 0; to < from; to++) {
            can_win |= is_lost[to / HEAPS][to % HEAPS] && is_move(from / HEAPS, from % HEAPS, to / HEAPS, to % HEAPS);
        }
        is_lost[from / HEAPS][from % HEAPS] = !can_win;
    }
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

// Leaves these heaps, checks the sketch's reply, and sets them to what it leaves.
static void leave(int *a, int *b) {
    char typed[32];
    snprintf(typed, sizeof typed, "%d %d\n", *a, *b);
    int to_a = -1, to_b = -1;
    check(sscanf(say(typed), "I leave %d %d", &to_a, &to_b) == 2 && is_move(*a, *b, to_a, to_b), "Illegal", typed);
    check(is_lost[*a][*b] || is_lost[to_a][to_b], "It missed a win", typed);
    check((to_a + to_b == 0) == (strstr(heard, "and win") != NULL), "The wrong ending", typed);
    *a = to_a, *b = to_b;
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
    solve();

    for (int start = 1; start < HEAPS * HEAPS; start++) {
        restart();
        leave(&(int){start / HEAPS}, &(int){start % HEAPS});
    }

    restart();
    for (int a = 63, b = 60;; a--) {
        leave(&a, &b);
        if (a == 0) {
            break;
        }
    }
    static const char *const bad_lines[] = {"64 1\n", "1\n", "1 2 3\n", "-1 2\n", "x\n", "1 65537\n", "1,2\n"};
    for (size_t line = 0; line < sizeof bad_lines / sizeof *bad_lines; line++) {
        expect(bad_lines[line], "Type two numbers");
    }
    expect(" 1  2\r\n", "I leave 1 1.");
    expect("1 1\r\n", "Take from one heap");
    expect("2 0\r\n", "Take from one heap");
    expect("0 0\r\n", "You win");
    printf("The sketch's move is right in all %d positions.\n", HEAPS * HEAPS - 1);
    return 0;
}
