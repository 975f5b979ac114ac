#pragma once
// Include it, and play:
//
//   game_position position = game_start();
//   int moves = game_count_moves(position);                // 0 once the game is over
//   position = game_play(position, 0);                     // moves count from 0
//   int move = game_reply(position, GAME_PERFECT, &seed);  // or GAME_BEGINNER, GAME_EASY, GAME_MEDIUM or GAME_HARD
//
// `seed` is any uint32_t. A reply is negative if there is none to give. game_hint gives a best move, and game_outcome
// who wins.
