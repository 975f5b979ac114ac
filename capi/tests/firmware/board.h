// A micro:bit or a RISC-V board under QEMU. main's result becomes QEMU's exit status.
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

void board_print(const char *text);
void board_print_number(uint32_t number);

// Reads a file of the host's, and returns its length.
size_t board_read(const char *name, size_t name_length, char *buffer, size_t size);

// The most stack that was in use since the last call.
size_t board_stack_used(void);

// The instructions run since the last call.
uint32_t board_instructions(void);

#endif
