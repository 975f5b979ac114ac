// Reads a position a line, and prints what game.h says of it: the outcome, the remoteness, a reply at each level,
// whether a sight of two moves sees the end, the hint, whether it is the start, what stands on each place, and the
// options. On an AVR it runs under simulate.c.
#include "game.h"

#ifdef __AVR__
#include <avr/io.h>
#define getchar() GPIOR0
#define putchar(letter) (GPIOR1 = (uint8_t)(letter))
#define click_stopwatch() (GPIOR2 = 0)
#else
#include <stdio.h>
#define click_stopwatch()
#endif

static void print_digits(uint64_t number) {
    if (number >= 10) {
        print_digits(number / 10);
    }
    putchar('0' + (int)(number % 10));
}

static void print(int32_t number) {
    if (number < 0) {
        putchar('-');
    }
    print_digits((uint32_t)(number < 0 ? -number : number));
    putchar(' ');
}

static void report(game_position position, uint32_t *seed) {
    print(game_outcome(position));
#ifdef HAS_REMOTENESS
    print(game_remoteness(position));
#else
    print(-1);
#endif
    for (int level = GAME_EASY; level <= GAME_BEGINNER; level++) {
        click_stopwatch();
        const int move = game_reply(position, level, seed);
        click_stopwatch();
        print(move);
    }
    print(game_short_sighted(position, GAME_HARD, 2) == GAME_HARD);
    print(game_hint(position));
    print(position == game_start());
    for (unsigned place = 0; place < GAME_PLACES; place++) {
        print((int32_t)game_at(position, place));
    }
    for (int move = 0, moves = game_count_moves(position); move < moves; move++) {
        print_digits(game_play(position, move));
        putchar(' ');
    }
    putchar('\n');
}

int main(void) {
    uint32_t seed = 1;
    game_position position = 0;
    for (int letter; (letter = getchar()) > 0;) {
        if (letter == '\n') {
            report(position, &seed);
            position = 0;
        } else {
            position = 10 * position + (game_position)(letter - '0');
        }
    }
    return 0;
}
