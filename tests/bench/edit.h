/* What libreload's cases of looking up and editing share with pugixml's. */
#ifndef BENCH_EDIT_H
#define BENCH_EDIT_H

#include "bench.h"

enum { LOOKUPS = 1000 };

/* Spreads the look-ups evenly over the keys, or the indices, of a list of siblings. */
static inline size_t lookup_target(const struct bench_trial *trial, size_t lookup)
{
    return (size_t)((trial->input->nodes - 2) * lookup / LOOKUPS);
}

#endif
