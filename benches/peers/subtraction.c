/* The plain way to sweep a subtraction game: `subtraction mask|stamps HEAP TAKE,TAKE,...`, with the takes rising. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TAKES = 1 << 15 };

static long takes[MOST_TAKES];
static long count;

/* Only for nimbers below 64. Past those it answers -1. */
static int by_mask(long last) {
    uint8_t *nimbers = malloc((size_t)last + 1);
    int nimber = -1;
    for (long heap = 0; nimbers != NULL && heap <= last; heap++) {
        uint64_t seen = 0;
        for (long take = 0; take < count && takes[take] <= heap; take++) {
            seen |= UINT64_C(1) << nimbers[heap - takes[take]];
        }
        if (seen == UINT64_MAX) {
            nimber = -1;
            break;
        }
        nimber = __builtin_ctzll(~seen);
        nimbers[heap] = (uint8_t)nimber;
    }
    free(nimbers);
    return nimber;
}

static int by_stamps(long last) {
    static int32_t stamps[MOST_TAKES + 1];
    uint16_t *nimbers = malloc(sizeof *nimbers * ((size_t)last + 1));
    int nimber = -1;
    for (long heap = 0; nimbers != NULL && heap <= last; heap++) {
        int32_t stamp = (int32_t)heap + 1;
        for (long take = 0; take < count && takes[take] <= heap; take++) {
            stamps[nimbers[heap - takes[take]]] = stamp;
        }
        nimber = 0;
        while (stamps[nimber] == stamp) {
            nimber++;
        }
        nimbers[heap] = (uint16_t)nimber;
    }
    free(nimbers);
    return nimber;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        return EXIT_FAILURE;
    }
    for (const char *take = strtok(argv[3], ","); take != NULL && count < MOST_TAKES; take = strtok(NULL, ",")) {
        takes[count++] = atol(take);
    }
    long last = atol(argv[2]);
    int nimber = strcmp(argv[1], "mask") == 0 ? by_mask(last) : by_stamps(last);
    printf("%d\n", nimber);
    return nimber < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
