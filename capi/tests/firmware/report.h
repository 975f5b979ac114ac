#ifndef REPORT_H
#define REPORT_H

#include <stdbool.h>
#include <stddef.h>

// Prints a result with the RAM that it took, and returns `passed`.
bool report(const char *name, bool passed, size_t workspace);

#endif
