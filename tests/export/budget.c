// The least program that keeps the start, the moves and the opponent of game.h; or with EMPTY, none of them.
#include "game.h"

int main(void) {
#ifndef EMPTY
    volatile int port = 0;
    uint32_t seed = (uint32_t)port;
    for (game_position position = game_start(); game_count_moves(position) > 0;) {
        position = game_play(position, port);
        position = game_play(position, game_reply(position, port, &seed));
        port = game_hint(position);
    }
#endif
    return 0;
}
