/* The XML form, which spec/xml.md defines: the engine's dialect, extended to lose nothing. */
#ifndef CONVERT_XML_H
#define CONVERT_XML_H

#include "common/saved_file.h"

#include <reload/io.h>

/* Streams a branch. Describes any failure in `error`, except the writer's own. */
ReloadStatus xml_write(ReloadNode node, const ReloadWriter *writer, bool shorten,
                       ReloadError *error);

struct xml_read_options {
    bool utf8; /* store all text as UTF-8, not as Latin-1 */
    const ReloadOptions *document;
};

/*
 * Builds a new document, or sets `error`, with line and column, and leaves none. A file in an
 * encoding that Expat lacks is converted in place.
 */
ReloadStatus xml_read(struct saved_file *file, const struct xml_read_options *options,
                      ReloadDoc *document, ReloadError *error);

#endif
