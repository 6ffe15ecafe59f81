/*
 * Small trees on one line, to state both a fixture and what is expected:
 *
 *     heroes{hero=0{name='Zo%EB' scale=0.5 hidden portrait=#2000} hero=1}
 *
 * A float has a point or an exponent. %XX is any byte of a name or string, _ alone is the empty
 * name, and #N is bytes_pattern(N). A sketch that does not parse aborts.
 */
#ifndef SUPPORT_SKETCH_H
#define SUPPORT_SKETCH_H

#include "support/bytes.h"

#include <reload/node.h>

/* These two do not use the library. */
struct bytes sketch_build(const char *sketch);
void sketch_write(const char *path, const char *sketch);

/* A lazy document in memory. */
ReloadDoc sketch_load(const char *sketch);

/*
 * Walks a branch by its handles, and sketches it. Where a handle has failed, it shows ! and the
 * status's number. The result is valid until the next call.
 */
const char *sketch_of(ReloadNode node);

/* The same, appended to `sketch`. */
void sketch_append(struct bytes *sketch, ReloadNode node);

#endif
