#include "board.h"
#include "chip.h"

enum { SYS_OPEN = 0x01, SYS_WRITE0 = 0x04, SYS_READ = 0x06, SYS_EXIT = 0x18 };
enum { EXIT_DONE = 0x20026, EXIT_FAILED = 0x20023 };

#define PAINT 0xA5C3A5C3u

extern uint32_t data_start[], data_end[], data_image[], end[], ram_end[];
int main(void);

void board_print(const char *text) { chip_semihost(SYS_WRITE0, (uintptr_t)text); }

// By subtraction: a routine to divide would count as the library's flash.
void board_print_number(uint32_t number) {
    static const uint32_t powers[] = {1000000000, 100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};
    const uint32_t whole = number;
    for (size_t place = 0; place < sizeof powers / sizeof *powers; place++) {
        char digit[2] = {'0'};
        for (; number >= powers[place]; number -= powers[place]) {
            digit[0]++;
        }
        if (whole >= powers[place] || powers[place] == 1) {
            board_print(digit);
        }
    }
}

size_t board_read(const char *name, size_t name_length, char *buffer, size_t size) {
    const uintptr_t open[] = {(uintptr_t)name, 0, name_length};
    const uintptr_t read[] = {chip_semihost(SYS_OPEN, (uintptr_t)open), (uintptr_t)buffer, size};
    return size - chip_semihost(SYS_READ, (uintptr_t)read);
}

size_t board_stack_used(void) {
    const uintptr_t top = chip_stack_pointer();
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
    chip_semihost(SYS_EXIT, main() == 0 ? EXIT_DONE : EXIT_FAILED);
}

void board_fault(void) {
    board_print("fault\n");
    chip_semihost(SYS_EXIT, EXIT_FAILED);
}
