// A first-fit malloc for the text calls, since the RISC-V toolchain has no C library.
#include "heap.h"

#include <stdint.h>

// Each block starts with a word that holds its length in words, negated while it is in use.
enum { WORDS = 32 * 1024 };
static int32_t heap[WORDS];
static size_t in_use, highest;

void *malloc(size_t size) {
    if (size > sizeof heap) {
        return NULL;
    }
    const int32_t words = (int32_t)(size + 7) / 4;
    heap[0] = heap[0] ? heap[0] : WORDS;
    for (int32_t at = 0; at < WORDS; at += heap[at] < 0 ? -heap[at] : heap[at]) {
        while (heap[at] > 0 && at + heap[at] < WORDS && heap[at + heap[at]] > 0) {
            heap[at] += heap[at + heap[at]];
        }
        if (heap[at] >= words) {
            if (heap[at] > words) {
                heap[at + words] = heap[at] - words;
            }
            heap[at] = -words;
            in_use++;
            highest = (size_t)(at + words) > highest ? (size_t)(at + words) : highest;
            return &heap[at + 1];
        }
    }
    return NULL;
}

void *calloc(size_t count, size_t size) {
    volatile uint8_t *block = malloc(count * size);
    for (size_t byte = 0; block && byte < count * size; byte++) {
        block[byte] = 0;
    }
    return (void *)block;
}

void free(void *block) {
    ((int32_t *)block)[-1] *= -1;
    in_use--;
}

size_t heap_blocks_in_use(void) { return in_use; }

size_t heap_bytes_used(void) { return 4 * highest; }
