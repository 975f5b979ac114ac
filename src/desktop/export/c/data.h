// A stand-in for what the exporter writes, so that each other file here compiles alone. The exporter drops the lines
// that include or guard these files, and puts the game's name in place of `game` and `GAME`.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef GAME_WORDS
typedef uint32_t game_position;
#endif
typedef unsigned game_offset;

#define GAME_START 0u
#define GAME_PLACES 1u
#define GAME_PLACE_BITS 1u
#define GAME_FIRST_NUMBER 0u
#define GAME_IS_MISERE false
#define GAME_IS_STRATEGY false
#define GAME_HAS_ADVICE false
#define GAME_HAS_CYCLES false
#define GAME_HAS_REAL_KEYS false
#define GAME_KEY_BYTES 8u
#define GAME_MAP 0u
#define GAME_APPENDIX 0u
#define GAME_NUMBER_BYTES 1u

#define GAME_TAKES 1u
#define GAME_TAKE_LIST 0u
#define GAME_IS_RANGE true
#define GAME_TAKES_FROM_BOTH false
#define GAME_VERTICES 1u
#define GAME_POSITIONS 1u
#define GAME_POSITION_BYTES 1u
#define GAME_POSITION_LIST 0u
#define GAME_ARC_STARTS 0u
#define GAME_ARC_ENDS 0u
#define GAME_PATTERNS 1u
#define GAME_PATTERN_LIST 0u
#define GAME_LINES 0u
#define GAME_LINE_LIST 0u
#define GAME_NEIGHBOURS 0u
#define GAME_DROPS_LONE_CELLS false
#define GAME_SYMMETRIES 0u
#define GAME_SYMMETRY_LIST 0u
#define GAME_STRIDE 0u
#define GAME_WITNESSES 0u
#define GAME_WITNESS_LIST 0u
#define GAME_FINGERPRINT 0u

uint8_t game_byte(game_offset offset);
