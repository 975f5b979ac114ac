#include "board.h"

#include <stdint.h>

enum { SYS_WRITE0 = 0x04, SYS_EXIT = 0x18, EXIT_DONE = 0x20026, EXIT_FAILED = 0x20023 };

#define PAINT 0xA5C3A5C3u

extern uint32_t data_start[], data_end[], data_image[], end[], ram_end[];
int main(void);
void board_reset(void);

static void semihost(uint32_t operation, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

void board_print(const char *text) { semihost(SYS_WRITE0, (uintptr_t)text); }

size_t board_stack_used(void) {
    uintptr_t top;
    __asm__("mov %0, sp" : "=r"(top));
    volatile uint32_t *word = end;
    while (*word == PAINT) {
        word++;
    }
    const size_t used = (uintptr_t)ram_end - (uintptr_t)word;
    for (; (uintptr_t)word < top; word++) {
        *word = PAINT;
    }
    return used;
}

// Volatile keeps these loops from becoming memcpy and memset, which would then not count as the library's flash.
void board_reset(void) {
    const uint32_t *image = data_image;
    for (volatile uint32_t *word = data_start; word != end; word++) {
        *word = (uintptr_t)word < (uintptr_t)data_end ? *image++ : 0;
    }
    semihost(SYS_EXIT, main() == 0 ? EXIT_DONE : EXIT_FAILED);
}

static void fault(void) {
    board_print("fault\n");
    semihost(SYS_EXIT, EXIT_FAILED);
}

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {board_reset, fault, fault};
