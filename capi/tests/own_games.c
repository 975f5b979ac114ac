#include "own_games.h"

static bool pins_next_move(void *context, const uint64_t *position, const uint64_t *after, uint64_t *next) {
    (void)context;
    uint64_t ball = after ? *after : 0;
    do {
        const uint64_t pin = ball & (0 - ball);
        ball = ball == 0 ? 1 : ball == pin ? 3 * pin : 2 * pin;
    } while (ball / 4 <= *position && (ball & *position) != ball);
    *next = ball;
    return (ball & *position) == ball;
}

static void pins_play(void *context, uint64_t *position, uint64_t ball) {
    (void)context;
    *position ^= ball;
}

static bool pins_is_valid(void *context, const uint64_t *position) {
    (void)context;
    return *position >> 60 == 0;
}

static void pins_canonical(void *context, uint64_t *position) {
    (void)context;
    while (*position != 0 && *position % 2 == 0) {
        *position /= 2;
    }
}

static bool pins_split(void *context, const uint64_t *position, uint64_t *part, uint64_t *rest) {
    (void)context;
    *rest = *position & (*position + (*position & (0 - *position)));
    *part = *position ^ *rest;
    return *rest != 0;
}

static bool pins_known_value(void *context, const uint64_t *position, uint64_t *nimber) {
    (void)context;
    *nimber = *position != 0;
    return (*position & (*position - 1)) == 0;
}

const grundy_callbacks pins = {
    .next_move = pins_next_move,
    .play = pins_play,
    .longest_game = 60,
    .positions = 64,
    .is_valid = pins_is_valid,
    .canonical = pins_canonical,
    .split = pins_split,
    .known_value = pins_known_value,
};

static bool fibonacci_next_move(void *context, const uint64_t *position, const uint64_t *after, uint64_t *next) {
    (void)context;
    *next = after ? *after + 1 : 1;
    return *next <= position[0] && *next <= position[1];
}

static void fibonacci_play(void *context, uint64_t *position, uint64_t take) {
    (void)context;
    position[0] -= take;
    position[1] = 2 * take < position[0] ? 2 * take : position[0];
}

const grundy_callbacks fibonacci_nim = {.next_move = fibonacci_next_move, .play = fibonacci_play};
