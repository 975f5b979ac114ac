// What board.c and the file of each processor need of each other.
#ifndef CHIP_H
#define CHIP_H

#include <stdint.h>

uintptr_t chip_semihost(uintptr_t operation, uintptr_t argument);
uintptr_t chip_stack_pointer(void);

void board_reset(void);
void board_fault(void);

#endif
