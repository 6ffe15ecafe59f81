/* The 13 bytes that start a document. */
#ifndef FORMAT_HEADER_H
#define FORMAT_HEADER_H

#include "source/window.h"

enum { HEADER_SIZE = 13, MAX_DOCUMENT_SIZE = INT32_MAX };

/* Checks the header of a document of `size` bytes, and gives where its name table starts. */
ReloadStatus header_decode(struct window *window, uint64_t size, uint32_t *table_offset,
                           ReloadError *error);

void header_encode(uint8_t bytes[HEADER_SIZE], uint32_t table_offset);

#endif
