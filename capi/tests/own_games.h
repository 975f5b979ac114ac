// Two games as a user would write them, for the host and the firmware.
#ifndef OWN_GAMES_H
#define OWN_GAMES_H

#include "grundy.h"

// Kayles on one word, a bit for each pin. A move is the pins that fall. It has every optional callback.
extern const grundy_callbacks pins;

// Fibonacci Nim on two words: the coins, and the most that may be taken, which is twice the last take.
extern const grundy_callbacks fibonacci_nim;

#endif
