/* What the editing calls share. */
#ifndef TREE_EDIT_H
#define TREE_EDIT_H

#include "format/header.h"
#include "format/node.h"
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
    return *status == RELOAD_OK ? document : nullptr;
}

static inline struct document *edit_document(ReloadDoc doc, ReloadStatus *status)
{
    struct document *document = document_of(doc);
    if (!document)
        *status = handle_failure(doc.opaque);
    else
        *status = is_busy(document) ? RELOAD_ERROR_BUSY : RELOAD_OK;
    return *status == RELOAD_OK ? document : nullptr;
}

/* The id of a name, which is added to the table if it is new. */
ReloadStatus intern_name(struct document *document, const char *name, uint16_t *id);

enum { MAX_STRING_SIZE = MAX_DOCUMENT_SIZE - HEADER_SIZE - LARGEST_NODE_HEAD };

/* A value that the document owns and no node has yet. Small enough to stay in registers. */
struct owned_value {
    union {
        int64_t number;
        char *held;
    } as;
    uint8_t flags; /* its type and RELOAD_RECORD_HELD; or 0, with a `status` */
    ReloadStatus status;
};

static inline struct owned_value own_string(char *held)
{
    return (struct owned_value){.as.held = held, .flags = RELOAD_STRING | RELOAD_RECORD_HELD};
}

struct owned_value take_string(struct document *document, const char *bytes, size_t size);

/* Checks a value, and copies its string into the document. */
static inline struct owned_value take_value(struct document *document, const ReloadValue *value)
{
    if (value->type == RELOAD_STRING)
        return take_string(document, value->string, value->size);
    if ((unsigned)value->type > RELOAD_STRING)
        return (struct owned_value){.status = RELOAD_ERROR_ARGUMENT};
    return (struct owned_value){.as.number = value->type == RELOAD_NULL ? 0 : value->integer,
                                .flags = (uint8_t)value->type};
}

/* Gives a node its new value, which cannot fail. */
void replace_value(struct document *document, uint32_t index, struct owned_value value);

/* Makes a node at `depth`, last under `parent` unless that is 0. Inline, to build whole trees. */
static ALWAYS_INLINE ReloadStatus append_record(struct document *document, uint32_t parent,
                                                uint32_t depth, uint16_t name,
                                                const ReloadValue *value, uint32_t *index)
{
    ReloadStatus status =
        depth > document->max_depth ? RELOAD_ERROR_LIMIT : reserve_record(document);
    if (status != RELOAD_OK)
        return status;
    struct owned_value owned = take_value(document, value);
    if (owned.status != RELOAD_OK)
        return owned.status;
    uint32_t node = take_record(document);
    *record_at(document, node) = (ReloadRecord){.value.integer = owned.as.number,
                                                .name = name,
                                                .flags = owned.flags | RELOAD_RECORD_LINKED};
    if (parent)
        link_child(document, parent, 0, node);
    *index = node;
    return RELOAD_OK;
}

#endif
