#include "board.h"
#include "chip.h"

enum { RUN = 0x000, CLEAR = 0x00C, CAPTURE = 0x040, BITMODE = 0x508, PRESCALER = 0x510, CAPTURED = 0x540, BITS_32 = 3 };

#define TIMER0(offset) (*(volatile uint32_t *)(0x40008000u + (offset)))

uintptr_t chip_semihost(uintptr_t operation, uintptr_t argument) {
    register uintptr_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

uintptr_t chip_stack_pointer(void) {
    uintptr_t top;
    __asm__("mov %0, sp" : "=r"(top));
    return top;
}

// With -icount shift=6 an instruction takes 64 ns, which is 128/125 of a tick at 16 MHz.
uint32_t board_instructions(void) {
    TIMER0(CAPTURE) = 1;
    const uint32_t ticks = TIMER0(CAPTURED);
    TIMER0(BITMODE) = BITS_32;
    TIMER0(PRESCALER) = 0;
    TIMER0(RUN) = 1;
    TIMER0(CLEAR) = 1;
    return ticks - ticks / 128 * 3;
}

__asm__(".pushsection .vectors, \"a\"\n.word ram_end, board_reset, board_fault, board_fault\n.popsection");
