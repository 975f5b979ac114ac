// What the host tests share.
#ifndef CHECK_H
#define CHECK_H

#include "grundy.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define EXPECT(call, status) expect((call), (status), #call, __FILE__, __LINE__)
#define OK(call) EXPECT(call, GRUNDY_OK)
#define ALL UINT32_MAX

void check(bool holds, const char *what, const char *file, int line);
void expect(grundy_status got, grundy_status wanted, const char *what, const char *file, int line);

// Memory full of junk, `skew` bytes past an aligned address. It lasts until the next call, which fails
// if the bytes around it were written: the sanitizers do not see into the library.
void *lend(size_t size, size_t skew);

// A solver in a workspace of exactly the size that grundy_bytes_needed gives.
grundy_solver *solver_for(grundy_game game, grundy_convention convention, const grundy_position *position);
grundy_text_solver *text_solver_for(const char *text, grundy_convention convention);

void test_alignment(void);
void test_bad_input(void);
void test_callbacks(void);
void test_lookup(void);
void test_opponent(void);
void test_saves(void);
void test_text(void);
void test_workspaces(void);

#endif
