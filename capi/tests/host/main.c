#include "check.h"

int main(void) {
    test_bad_input();
    test_alignment();
    test_workspaces();
    test_callbacks();
    test_opponent();
    test_lookup();
    test_saves();
    test_text();
    lend(0, 0);
    return 0;
}
