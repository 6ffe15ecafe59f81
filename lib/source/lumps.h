/* The layout of a lump archive: name, NUL, length, data, until the file ends. */
#ifndef SOURCE_LUMPS_H
#define SOURCE_LUMPS_H

#include "source/input.h"

#include <reload/archive.h>

enum { LUMP_HEADER_CAPACITY = RELOAD_MAX_LUMP_NAME + 1 + 4 };

struct lump {
    char name[RELOAD_MAX_LUMP_NAME + 1];
    uint64_t start;  /* of its header */
    uint64_t offset; /* of its data */
    uint32_t size;
};

/* Lump names ignore the case of ASCII letters, in every locale. */
static inline char to_lower_case(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter);
}

static inline char to_upper_case(char letter)
{
    return (char)(letter >= 'a' && letter <= 'z' ? letter - ('a' - 'A') : letter);
}

bool same_ignoring_case(const char *a, const char *b);
bool ends_ignoring_case(const char *text, size_t size, const char *suffix);

/* In a folder, such a file is a save under way, or the remains of one, and no part of the game. */
bool is_temporary_name(const char *name);

ReloadStatus lump_check_name(const char *name, ReloadError *error);

/* Decodes the header at the start of `size` bytes, whether or not the lump's data is there. */
ReloadStatus lump_decode_header(const uint8_t *bytes, size_t size, uint64_t start,
                                struct lump *lump, ReloadError *error);

typedef ReloadStatus (*lump_handler)(void *context, const struct lump *lump, ReloadError *error);

/* Calls `handle` for each whole lump in order, up to the first damage or failure. */
ReloadStatus lumps_scan(struct input *archive, struct memory *memory, lump_handler handle,
                        void *context, ReloadError *error);

/* The last lump of that name that precedes any damage; otherwise the damage, or no such lump. */
ReloadStatus lumps_find(struct input *archive, struct memory *memory, const char *name,
                        struct lump *lump, ReloadError *error);

#endif
