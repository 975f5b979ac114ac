#include "board.h"
#include "chip.h"

// The three instructions of a semihosting call must be uncompressed, and in one page.
uintptr_t chip_semihost(uintptr_t operation, uintptr_t argument) {
    register uintptr_t a0 __asm__("a0") = operation;
    register uintptr_t a1 __asm__("a1") = argument;
    __asm__ volatile(".balign 16\n.option push\n.option norvc\n"
                     "slli zero, zero, 31\nebreak\nsrai zero, zero, 7\n.option pop"
                     : "+r"(a0)
                     : "r"(a1)
                     : "memory");
    return a0;
}

uintptr_t chip_stack_pointer(void) {
    uintptr_t top;
    __asm__("mv %0, sp" : "=r"(top));
    return top;
}

// With -icount shift=0 the counter goes up by one for each instruction.
uint32_t board_instructions(void) {
    uint32_t count;
    __asm__ volatile(".option push\n.option arch, +zicsr\ncsrrw %0, minstret, zero\n.option pop" : "=r"(count));
    return count;
}

__asm__(".pushsection .vectors, \"ax\"\n.option push\n.option arch, +zicsr\n"
        "la sp, ram_end\nla t0, 1f\ncsrw mtvec, t0\nj board_reset\n"
        ".balign 4\n1: j board_fault\n.option pop\n.popsection");
