// Three tables that together pass the 64 KiB which an AVR's pointers reach. It prints each one's sum.
#include "dawsons_chess.h"
#include "dawsons_kayles.h"
#include "kayles.h"

#include <avr/sleep.h>

// The linker may put this anywhere among the data in flash, and it is read by a pointer.
static const char digits[] PROGMEM = "0123456789";

static void print(char letter) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)letter;
}

int main(void) {
    UCSR0B = _BV(TXEN0);
    uint32_t sums[3] = {0};
    for (uint32_t heap = KAYLES_FIRST; heap <= KAYLES_LAST; heap++) {
        sums[0] += (heap % 100 + 1) * dawsons_chess_at(heap);
        sums[1] += (heap % 100 + 1) * dawsons_kayles_at(heap);
        sums[2] += (heap % 100 + 1) * kayles_at(heap);
    }
    for (int table = 0; table < 3; table++) {
        for (uint32_t power = 10000000; power > 0; power /= 10) {
            print((char)pgm_read_byte(&digits[sums[table] / power % 10]));
        }
        print(' ');
    }
    print('\n');
    loop_until_bit_is_set(UCSR0A, UDRE0);
    sleep_mode();
}
