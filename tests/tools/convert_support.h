/* What the suites of the converters share. */
#ifndef TOOLS_CONVERT_SUPPORT_H
#define TOOLS_CONVERT_SUPPORT_H

#include "support/run.h"
#include "support/suite.h"

#define XML_NAMESPACE "\"http://hamsterrepublic.com/ohrrpgce/RELOAD\""

/* What a tool prints for the document that is sketched. */
static inline const char *convert_sketch(const char *tool, const char *sketch)
{
    sketch_write("in.reld", sketch);
    return assert_success(RUN(tool, "in.reld"));
}

/* Writes a document whose root has this value. */
static inline void write_single_node(const char *path, ReloadValue value)
{
    struct builder builder = {};
    builder_add(&builder, "a", value, 0);
    struct bytes document = builder_finish(&builder);
    test_write_file(path, document.data, document.size);
    bytes_free(&document);
}

/* Writes the bytes to a file, and frees them. */
static inline void write_and_free(const char *path, struct bytes bytes)
{
    test_write_file(path, bytes.data, bytes.size);
    bytes_free(&bytes);
}

/* AddressSanitizer reserves terabytes and keeps freed blocks, so no bound on memory holds there. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define MEMORY_IS_MEASURABLE 0
#else
#define MEMORY_IS_MEASURABLE 1
#endif

#endif
