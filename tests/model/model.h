/*
 * Random edits, loads, saves and stale handles, played on a document and on a plain tree at
 * once.
 */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include <stddef.h>
#include <stdint.h>

/*
 * Reads any bytes as a script, and aborts where the two trees disagree. With a `path`, the document
 * is also saved over its own file there. Returns the number of steps taken.
 */
size_t model_run(const uint8_t *script, size_t size, const char *path);

#endif
