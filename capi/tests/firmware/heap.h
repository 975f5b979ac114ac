#include <stddef.h>

void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void free(void *block);

size_t heap_blocks_in_use(void);
// How far into the heap any block has reached.
size_t heap_bytes_used(void);
