/* What the editing calls share. */
#ifndef TREE_EDIT_H
#define TREE_EDIT_H

#include "tree/links.h"

#include <reload/edit.h>

/* The document of a node that may be edited now; or NULL, and why in `*status`. */
static inline struct document *edit_node(ReloadNode node, ReloadStatus *status)
{
    struct document *document = owner_of(node);
    if (!document)
        *status = Reload_NodeStatus(node);
    else
        *status = is_busy(document) ? RELOAD_ERROR_BUSY : RELOAD_OK;
    return *status == RELOAD_OK ? document : NULL;
}

static inline struct document *edit_document(ReloadDoc doc, ReloadStatus *status)
{
    struct document *document = document_of(doc);
    if (!document)
        *status = handle_failure(doc.opaque);
    else
        *status = is_busy(document) ? RELOAD_ERROR_BUSY : RELOAD_OK;
    return *status == RELOAD_OK ? document : NULL;
}

/* The id of a name, which is added to the table if it is new. */
ReloadStatus intern_name(struct document *document, const char *name, uint16_t *id);

/* Checks a value and copies its string into the document, for put_value or drop_value. */
ReloadStatus take_value(struct document *document, ReloadValue *value);
void put_value(struct document *document, uint32_t index, ReloadValue taken);
void drop_value(struct document *document, ReloadValue taken);

#endif
