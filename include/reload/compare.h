/* Telling whether two branches are equal. */
#ifndef RELOAD_COMPARE_H
#define RELOAD_COMPARE_H

#include <reload/base.h>

RELOAD_BEGIN_DECLARATIONS

/* By default names, types, values and order must all agree, and floats bit for bit. */
typedef struct ReloadCompareOptions {
    bool loose;        /* values compare as text, as in the engine: 8 is "8", and null is "" */
    bool ignore_order; /* children may come in any order */
    uint64_t reserved[4];
} ReloadCompareOptions;

/*
 * Compares two branches, of one document or two, reading the files as needed. Returns RELOAD_OK and
 * sets `*equal`, or returns why there is no answer and leaves it alone: a missing node, a failed
 * load, a lack of memory. `options` may be NULL.
 */
RELOAD_API ReloadStatus Reload_CompareNodes(ReloadNode a, ReloadNode b,
                                            const ReloadCompareOptions *options, bool *equal,
                                            ReloadError *error);

RELOAD_END_DECLARATIONS

#endif
