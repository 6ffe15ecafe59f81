/* Builds a tree from the elements and text that an XML parser reports. */
#ifndef CONVERT_XML_BUILDER_H
#define CONVERT_XML_BUILDER_H

#include "common/blob.h"
#include "convert/xml_namespaces.h"

/* What the text that is being collected will become. */
enum xml_content {
    CONTENT_ENDED, /* nothing: the element has its value, or a child, so only spaces may follow */
    CONTENT_BARE,
    CONTENT_BASE64,
    CONTENT_TEXT, /* this and the rest are inside r:ws, where spaces count */
    CONTENT_UTF8,
    CONTENT_FLOAT
};

/* Set the first three members and zero the rest. Free `text.data` afterwards. */
struct xml_builder {
    ReloadDoc document;
    bool utf8;
    ReloadError *error; /* gets the cause of a failure, without its place */

    ReloadNode node; /* of the innermost open element */
    size_t depth;    /* the number of open elements */
    enum xml_content content;
    struct blob text;
    struct namespaces namespaces;
};

/* `attributes` holds names and values in turn, then NULL. All text is valid UTF-8. */
ReloadStatus xml_builder_start(struct xml_builder *builder, const char *name,
                               const char **attributes);
ReloadStatus xml_builder_text(struct xml_builder *builder, const char *text, size_t size);
ReloadStatus xml_builder_end(struct xml_builder *builder);

#endif
