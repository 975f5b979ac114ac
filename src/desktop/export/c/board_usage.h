#pragma once
// For a display, game_at tells what stands on a place, and game_taken what a move takes from one.
