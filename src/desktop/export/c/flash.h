#pragma once

#if defined(__AVR__)
#include <avr/pgmspace.h>
#elif defined(ESP8266)
#include <pgmspace.h>
#endif

#if defined(__AVR__) && FLASHEND > 0xFFFF
// A pointer reaches only the first 64 KiB, which are left to the data that needs one.
#define GAME_IN_FLASH __attribute__((__section__(".progmemx.game_data")))
#define GAME_READ(array, index) pgm_read_byte_far(pgm_get_far_address(array) + (index))
#elif defined(__AVR__) || defined(ESP8266)
#define GAME_IN_FLASH PROGMEM
#define GAME_READ(array, index) pgm_read_byte(&(array)[index])
#else
#define GAME_IN_FLASH
#define GAME_READ(array, index) ((array)[index])
#endif
