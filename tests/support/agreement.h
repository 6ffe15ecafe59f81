/* The rule that any bytes at all must satisfy, for the tests of damage and the fuzzers alike. */
#ifndef SUPPORT_AGREEMENT_H
#define SUPPORT_AGREEMENT_H

#include <stddef.h>

/*
 * Loads bytes that are not gzip lazily, by branch, all at once and without delay, both whole and
 * through a window of that size. Aborts unless walking, visiting and saving all agree with
 * tally_by_decoding, and nothing leaks. Returns true for a sound document.
 */
bool require_agreement(const void *bytes, size_t size, size_t window_size);

/* The same in each of load_modes, which leaves a file in the current folder. */
bool require_agreement_in_every_mode(const void *bytes, size_t size);

#endif
