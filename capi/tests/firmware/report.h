#ifndef REPORT_H
#define REPORT_H

#include "grundy.h"

// Prints a result with the RAM that it took, and returns `passed`.
bool report(const char *name, grundy_convention convention, bool passed, size_t workspace);

#endif
