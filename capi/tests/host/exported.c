// Plays every position by the headers that export.c wrote, with the rules and no library.
#include "../own_games.h"

static grundy_callbacks changed;

#include "coins.h"
#include "misere.h"
#include "row.h"
#include "stale.h"

#include <assert.h>

enum { ROWS = 0x800, COINS = 40 };

static bool row_is_won[2][ROWS], coins_are_won[COINS + 1][COINS + 1];

static void solve_plainly(void) {
    for (int is_misere = 0; is_misere < 2; is_misere++) {
        row_is_won[is_misere][0] = is_misere;
        for (unsigned row = 1; row < ROWS; row++) {
            for (unsigned choice = 0; choice < 22; choice++) {
                const unsigned ball = (choice % 2 ? 3u : 1u) << choice / 2;
                row_is_won[is_misere][row] |= (row & ball) == ball && !row_is_won[is_misere][row ^ ball];
            }
        }
    }
    for (int coins = 1; coins <= COINS; coins++) {
        for (int most = 1; most <= coins; most++) {
            const int left = coins - most;
            coins_are_won[coins][most] =
                coins_are_won[coins][most - 1] || !coins_are_won[left][2 * most < left ? 2 * most : left];
        }
    }
}

static void check_coins(coins_position position, uint32_t *seed) {
    static bool is_seen[COINS + 1][COINS + 1];
    const uint64_t coins = position.words[0], most = position.words[1];
    if (coins == 0 || is_seen[coins][most]) {
        return;
    }
    is_seen[coins][most] = true;
    const coins_position left = coins_play(position, coins_reply(position, COINS_PERFECT, seed));
    assert(coins_outcome(position) == (coins_are_won[coins][most] ? COINS_WON : COINS_LOST));
    assert(coins_are_won[left.words[0]][left.words[1]] != coins_are_won[coins][most]);
    assert(coins_remoteness(position) == coins_remoteness(left) + 1);
    for (int move = 0; move < coins_count_moves(position); move++) {
        assert(coins_own_move(position, move) == (uint64_t)move + 1);
        check_coins(coins_play(position, move), seed);
    }
}

static void play_one_more(void *context, uint64_t *position, uint64_t ball) {
    (void)context;
    *position &= ~(ball | ball << 1);
}

int main(void) {
    solve_plainly();
    uint32_t seed = 0;
    for (uint64_t standing = 1; standing < ROWS; standing++) {
        const row_position row = {{standing}};
        const misere_position misere = {{standing}};
        assert(row_outcome(row) == (row_is_won[0][standing] ? ROW_WON : ROW_LOST));
        assert(misere_outcome(misere) == (row_is_won[1][standing] ? MISERE_WON : MISERE_LOST));
        const uint64_t left = row_play(row, row_reply(row, ROW_PERFECT, &seed)).words[0];
        const uint64_t misere_left = misere_play(misere, misere_reply(misere, MISERE_PERFECT, &seed)).words[0];
        assert(left != standing && row_is_won[0][left] != row_is_won[0][standing]);
        assert(misere_left != standing && row_is_won[1][misere_left] != row_is_won[1][standing]);
    }
    assert(row_reply((row_position){{0}}, ROW_PERFECT, &seed) == ROW_OVER);
    assert(row_reply((row_position){{0xFFFFFFFF}}, ROW_PERFECT, &seed) == ROW_NOT_COVERED);
    check_coins(coins_start(), &seed);

    changed = pins, changed.play = play_one_more;
    assert(stale_reply(stale_start(), STALE_PERFECT, &seed) == STALE_WRONG_RULES);
    changed = pins;
    assert(stale_reply(stale_start(), STALE_PERFECT, &seed) >= 0);
    return 0;
}
