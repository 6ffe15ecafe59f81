#include "text/known_names.h"

#include "base/quote.h"

static uint16_t learn_name(struct document *document, const char *text, size_t size)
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

struct known_name *intern_plain_name(struct known_names *known, struct document *document,
                                     const char *text, size_t size)
{
    if (!size)
        return nullptr;
    struct name_head head = head_of(text, size);
    uint64_t hash = (head.first + 3 * head.second + size) * UINT64_C(0x9E3779B97F4A7C15);
    struct known_name *pair = known->pairs[hash >> (64 - KNOWN_NAME_BITS)];
    for (struct known_name *entry = pair; entry < pair + 2; entry++) {
        if (entry->size == size && starts_with_name(text, entry, document))
            return entry;
    }
    uint16_t id = learn_name(document, text, size);
    if (id == NO_SUCH_NAME)
        return nullptr;
    struct known_name *entry = &pair[pair[0].size != 0];
    *entry = (struct known_name){head, entry, id, (uint8_t)size};
    return entry;
}
