/* The least that any reader or writer of a RELOAD file must do. */
#ifndef BENCH_FLOORS_H
#define BENCH_FLOORS_H

#include "bench.h"

/* Reads `trial->path` in one call. */
uint64_t floor_read(struct bench_trial *trial);

/* The same, and writes it to `trial->output` in one call. */
uint64_t floor_copy(struct bench_trial *trial);

#endif
