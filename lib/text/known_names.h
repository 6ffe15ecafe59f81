/* Remembers the ids of bare names, which spares checking and hashing each of their many uses. */
#ifndef TEXT_KNOWN_NAMES_H
#define TEXT_KNOWN_NAMES_H

#include "base/quote.h"
#include "format/names.h"

enum { KNOWN_NAME_BITS = 9, LONGEST_KNOWN_NAME = 24 };

/* With the size, the three words hold every byte of the name. They may overlap. */
struct known_name {
    uint64_t head, middle, tail;
    uint32_t size;
    uint16_t id;
};

/* Start with all zero. */
struct known_names {
    struct known_name entries[1 << KNOWN_NAME_BITS];
};

/*
 * The id of a bare name that is in the table, or else NO_SUCH_NAME. It is not empty, and at least 8
 * bytes can be read from its start.
 */
static inline uint16_t find_bare_name(struct known_names *known, const struct names *names,
                                      const char *text, size_t size)
{
    struct known_name key = {.head = load_64(text), .size = (uint32_t)size};
    if (size < 8) {
        key.head <<= 64 - 8 * size;
    } else {
        key.middle = load_64(text + MINIMUM(size - 8, 8));
        key.tail = load_64(text + size - 8);
    }
    uint64_t hash = (key.head ^ key.head >> 32 ^ key.tail * 3) * UINT64_C(0x9E3779B97F4A7C15);
    struct known_name *entry = &known->entries[hash >> (64 - KNOWN_NAME_BITS)];
    if (LIKELY(entry->head == key.head && entry->middle == key.middle && entry->tail == key.tail &&
               entry->size == size))
        return entry->id;

    key.id = is_bare_name(text, size) ? names_find(names, text, size) : NO_SUCH_NAME;
    if (key.id != NO_SUCH_NAME && size <= LONGEST_KNOWN_NAME)
        *entry = key;
    return key.id;
}

#endif
