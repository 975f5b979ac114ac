// The micro:bit under QEMU. main's result becomes QEMU's exit status.
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>

void board_print(const char *text);

// The most stack that was in use since the last call.
size_t board_stack_used(void);

#endif
