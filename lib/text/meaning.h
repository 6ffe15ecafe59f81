/*
 * What a term means in a tree. Each call returns false after recording a fault in the scanner. A
 * string that it gives lies in the text or in `scratch`, whose contents it replaces.
 */
#ifndef TEXT_MEANING_H
#define TEXT_MEANING_H

#include "base/buffer.h"
#include "text/token.h"

enum annotation {
    ANNOTATION_NONE,
    ANNOTATION_UTF8,
    ANNOTATION_BASE64,
    ANNOTATION_F64BITS,
    ANNOTATION_RELOAD
};

bool term_annotation(struct scanner *scanner, const struct term *term, struct buffer *scratch,
                     enum annotation *annotation);

/* `utf8` stores text as if it were marked (utf8). */
bool term_value(struct scanner *scanner, const struct term *term, bool utf8, struct buffer *scratch,
                ReloadValue *value);

/* Leaves `prefix` and the name in `scratch`, followed by a NUL. */
bool term_name(struct scanner *scanner, const struct term *term, bool utf8, const char *prefix,
               struct buffer *scratch);

/* Halts with the reason why `memory` gave nothing. */
bool halt_for_memory(struct scanner *scanner, const char *place, const struct memory *memory);

#endif
