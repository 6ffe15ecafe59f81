/* Spelling names and values into a small buffer that drains into a writer. Nothing is allocated. */
#ifndef TEXT_SPELL_H
#define TEXT_SPELL_H

#include "base/compiler.h"

#include <reload/text.h>

enum { SPELLER_CAPACITY = 16 << 10 };

/* After the writer fails, `status` keeps its answer and all that follows is thrown away. */
struct speller {
    const ReloadWriter *writer;
    ReloadPrintOptions options;
    ReloadStatus status;
    char *next;
    char text[SPELLER_CAPACITY];
};

void speller_start(struct speller *speller, const ReloadWriter *writer,
                   const ReloadPrintOptions *options);
ReloadStatus speller_flush(struct speller *speller);

static inline size_t speller_room(const struct speller *speller)
{
    return (size_t)(speller->text + SPELLER_CAPACITY - speller->next);
}

/* Where `size` bytes, at most the capacity, may be written. The caller moves `next` on. */
static inline char *speller_reserve(struct speller *speller, size_t size)
{
    if (UNLIKELY(speller_room(speller) < size))
        speller_flush(speller);
    return speller->next;
}

/* For the text form's own words and punctuation. */
static inline void spell_literal(struct speller *speller, const char *literal)
{
    size_t size = strlen(literal);
    memcpy(speller_reserve(speller, size), literal, size);
    speller->next += size;
}

/* "…" alone, whichever way the bytes are to be read. */
void spell_quoted(struct speller *speller, const char *bytes, size_t size, bool utf8);

/* "…" or (utf8)"…", never base64. */
void spell_text(struct speller *speller, const char *bytes, size_t size);

void spell_name(struct speller *speller, const char *name, size_t size);
void spell_value(struct speller *speller, const ReloadValue *value);

#endif
