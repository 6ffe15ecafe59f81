/* Remembers the ids of bare names, which spares checking and hashing each of their many uses. */
#ifndef TEXT_KNOWN_NAMES_H
#define TEXT_KNOWN_NAMES_H

#include "text/plain_line.h"
#include "tree/document.h"

enum { KNOWN_NAME_BITS = 8 };

/* Start with all zero. */
struct known_names {
    struct known_name {
        struct short_word word;
        uint16_t id;
    } pairs[1 << KNOWN_NAME_BITS][2];
};

static inline bool is_same_word(struct short_word a, struct short_word b)
{
    return a.first == b.first && a.second == b.second && a.third == b.third;
}

NEVER_INLINE static uint16_t learn_name(struct document *document, const char *text, size_t size)
{
    /* Slice collections are full of the empty name. */
    if (size == 2 && memcmp(text, "\"\"", size) == 0)
        return 0;
    if (!is_bare_name(text, size))
        return NO_SUCH_NAME;
    uint16_t id = names_find(&document->names, text, size);
    if (id == NO_SUCH_NAME && names_append(&document->names, text, size) == RELOAD_OK)
        id = (uint16_t)(document->names.count - 1);
    publish_names(document);
    return id;
}

/* The id of a line's name, added to the table if it is new; or NO_SUCH_NAME unless it is plain. */
static inline uint16_t intern_plain_name(struct known_names *known, struct document *document,
                                         const struct plain_line *line)
{
    struct short_word word = line->word;
    uint64_t hash = (word.first + 3 * word.second + word.third) * UINT64_C(0x9E3779B97F4A7C15);
    struct known_name *pair = known->pairs[hash >> (64 - KNOWN_NAME_BITS)];
    if (LIKELY(is_same_word(pair[0].word, word)))
        return pair[0].id;
    if (is_same_word(pair[1].word, word))
        return pair[1].id;
    struct known_name *entry = &pair[pair[0].word.first != 0];
    *entry = (struct known_name){word, learn_name(document, line->name, line->name_size)};
    return entry->id;
}

#endif
