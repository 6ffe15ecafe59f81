/* Telling documents, archives and gzip apart by their first bytes. */
#ifndef SOURCE_IDENTIFY_H
#define SOURCE_IDENTIFY_H

#include "source/input.h"

enum { DOCUMENT_MAGIC_SIZE = 5 };

bool has_document_magic(const uint8_t *bytes, uint64_t size);

/* `size` bytes are the input's start: all of it, or at least a lump header's worth. */
ReloadStatus identify_bytes(const uint8_t *bytes, size_t size, ReloadFileKind *kind,
                            ReloadError *error);

/* The same for an input, looking through gzip. */
ReloadStatus input_identify(struct input *input, const ReloadOptions *options, ReloadFileKind *kind,
                            ReloadError *error);

ReloadStatus input_is_gzip(struct input *input, bool *is_gzip, ReloadError *error);

/* Replaces a gzip input by its contents, and leaves any other alone. */
ReloadStatus input_inflate(struct input *input, const ReloadOptions *options, ReloadError *error);

/* Inflates the input if need be, and refuses it unless it starts as an archive does. */
ReloadStatus input_as_archive(struct input *input, const ReloadOptions *options,
                              ReloadError *error);

#endif
