// Reads two generated headers in one program, at both ends of each table and past them.
#include "kayles.h"
#include "nim.h"

#include <assert.h>

int main(void) {
    // Guy and Smith's values.
    assert(kayles_at(4) == 1 && kayles_at(11) == 6 && kayles_at(15) == 7);
    assert(kayles_at(3) == KAYLES_NONE && kayles_at(16) == KAYLES_NONE && kayles_at(65540) == KAYLES_NONE);
    assert(nim_at(NIM_FIRST) == 4294967295u && nim_at(NIM_LAST) == 4294967296u && nim_at(0) == NIM_NONE);
    return 0;
}
