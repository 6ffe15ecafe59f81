/* Runs of bytes for fixtures. They share no code with the library that they are used to test. */
#ifndef SUPPORT_BYTES_H
#define SUPPORT_BYTES_H

#include <reload/io.h>

/* Start with all zero. After any append, `data` is followed by a NUL. Lack of memory aborts. */
struct bytes {
    char *data;
    size_t size, capacity;
};

/* Frees a `struct bytes` variable at the end of its block. */
#define SCOPED [[gnu::cleanup(bytes_free)]]

void bytes_append(struct bytes *bytes, const void *data, size_t size);
[[gnu::format(printf, 2, 3)]] void bytes_print(struct bytes *bytes, const char *format, ...);
void bytes_free(struct bytes *bytes);
bool bytes_equal(struct bytes bytes, const void *data, size_t size);

/* Reads pairs of hexadecimal digits, with any spaces between them. */
struct bytes bytes_from_hex(const char *hex);

/* `size` bytes without a short period, the same on each call. They may hold NUL. */
struct bytes bytes_pattern(size_t size);

/* A writer that appends to `bytes`. */
ReloadWriter bytes_writer(struct bytes *bytes);

#endif
