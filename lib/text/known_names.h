/*
 * Remembers the ids of bare names, which spares checking and hashing each of their many uses, and
 * which name last followed each: records repeat their fields, so that is nearly always the next.
 */
#ifndef TEXT_KNOWN_NAMES_H
#define TEXT_KNOWN_NAMES_H

#include "base/bytes.h"
#include "tree/document.h"

enum { KNOWN_NAME_BITS = 8, LONGEST_KNOWN_NAME = 32 };

/* The first 16 bytes of a name as it is spelled, padded with zeros. */
struct name_head {
    uint64_t first, second;
};

struct known_name {
    struct name_head head;
    struct known_name *follower;
    uint16_t id;
    uint8_t size; /* 0 in an empty entry */
};

/* Start with all zero. */
struct known_names {
    struct known_name pairs[1 << KNOWN_NAME_BITS][2];
};

/* In all of these, LONGEST_KNOWN_NAME bytes can be read at `text`, and `size` is no more. */

static inline struct name_head head_of(const char *text, size_t size)
{
    static const uint64_t masks[] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, 0, 0};
    const char *mask = (const char *)masks + LONGEST_KNOWN_NAME - size;
    return (struct name_head){load_64(text) & load_64(mask), load_64(text + 8) & load_64(mask + 8)};
}

static inline bool starts_with_name(const char *text, const struct known_name *known,
                                    const struct document *document)
{
    struct name_head head = head_of(text, known->size);
    return known->head.first == head.first && known->head.second == head.second &&
           (LIKELY(known->size <= sizeof head) ||
            memcmp(document->names.entries[known->id].text, text, known->size) == 0);
}

/* A name's entry, after adding it to the document if it is new; or NULL unless it is plain. */
struct known_name *intern_plain_name(struct known_names *known, struct document *document,
                                     const char *text, size_t size);

#endif
