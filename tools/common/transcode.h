/* Turning text into UTF-8, with the system's converter. */
#ifndef COMMON_TRANSCODE_H
#define COMMON_TRANSCODE_H

#include "common/blob.h"
#include "common/saved_file.h"

/* Fills the empty `text`, leaving room for a NUL. The caller frees it, also after a failure. */
ReloadStatus transcode(const struct saved_file *file, const char *encoding, struct blob *text,
                       ReloadError *error);

#endif
