/* What a whole branch comes to, found in three independent ways. */
#ifndef SUPPORT_TALLY_H
#define SUPPORT_TALLY_H

#include <reload/value.h>

struct tally {
    ReloadStatus status; /* the first failure, which ends the count */
    size_t nodes;
    uint64_t checksum; /* as in corpus/documents.tsv */
    uint64_t digest;   /* of every name, value and child count, in order */
};

/* Through handles, which loads the branch. */
struct tally tally_by_walking(ReloadNode node);

/* Through Reload_Visit, which does not. */
struct tally tally_by_visiting(ReloadNode node);

/*
 * Through a plain decoder that shares no code with the library. Any fault is
 * RELOAD_ERROR_CORRUPT.
 */
struct tally tally_by_decoding(const void *document, size_t size);

void tally_add(struct tally *tally, const char *name, size_t name_size, ReloadValue value,
               size_t child_count);

/* True if both are complete and the same. */
bool tallies_match(struct tally a, struct tally b);

#endif
