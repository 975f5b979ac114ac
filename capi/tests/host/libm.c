// The C library's mathematics must stay its own, wherever libgrundy.a stands in the link.
#include "grundy.h"

#include <errno.h>
#include <math.h>

int main(void) {
    static volatile double minus_one = -1, seven = 7, zero = 0;
    grundy_position heaps = {.heaps = {3}};
    const grundy_move take = {.nim = {.heap = 0, .take = 1}};
    bool passed = grundy_play(grundy_nim(1), &heaps, &take) == GRUNDY_OK && fmod(seven, 4) == 3;

    errno = 0;
    passed &= isnan(sqrt(minus_one)) && errno == EDOM;
    errno = 0;
    passed &= isnan(fmod(seven, zero)) && errno == EDOM;

#ifdef __SIZEOF_INT128__
    // These take routines that libgcc and the archive both have.
    __extension__ static volatile __int128 wide = 42, divisor = 6;
    passed &= wide / divisor == 7 && (double)wide == 42;
#endif
    return passed ? 0 : 1;
}
