/* Stored bytes as a quoted string: the spelling that the text form and node paths share. */
#ifndef BASE_QUOTE_H
#define BASE_QUOTE_H

#include "base/buffer.h"

/* True if a name needs no quotes. */
bool is_bare_name(const char *name, size_t size);

/* Appends "…" for Latin-1 or (utf8)"…", with escapes. `ascii` escapes all past U+7E too. */
void append_quoted(struct buffer *buffer, const char *bytes, size_t size, bool ascii);

#endif
