/* Checks for code that also runs without Criterion: fixtures, fuzzers and plain programs. */
#ifndef SUPPORT_REQUIRE_H
#define SUPPORT_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

static inline void require_at(int holds, const char *condition, const char *file, int line)
{
    if (!holds) {
        (void)fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
        abort();
    }
}

/* Aborts unless the condition holds, whatever NDEBUG says. */
#define REQUIRE(condition) require_at(!!(condition), #condition, __FILE__, __LINE__)

#endif
