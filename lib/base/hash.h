/* Hashes for tables, and digests for noticing change. Neither is ever stored in a file. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* These two are seeded differently in each process, so that a file cannot be made to collide. */
uint64_t hash_bytes(const void *bytes, size_t size);
uint64_t hash_pair(uint64_t a, uint64_t b);

enum { DIGEST_LANES = 4, DIGEST_STRIPE = DIGEST_LANES * 8 };

/* A 64-bit digest of a stream, however it is cut into pieces. Start with all zero. */
struct digest {
    uint64_t lanes[DIGEST_LANES];
    uint64_t size;
    uint8_t pending[DIGEST_STRIPE];
};

void digest_add(struct digest *digest, const void *bytes, size_t size);
uint64_t digest_value(const struct digest *digest);

#endif
