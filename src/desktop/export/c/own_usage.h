#pragma once
// Your callbacks must be declared before it. game_own_move gives your own number for a move.
