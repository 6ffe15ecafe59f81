/* SHA-256, as in FIPS 180-4, for comparing output with the digests that the corpus lists. */
#ifndef SUPPORT_SHA256_H
#define SUPPORT_SHA256_H

#include <stddef.h>

struct sha256 {
    char hex[65]; /* in lower case */
};

struct sha256 sha256_of(const void *bytes, size_t size);

#endif
