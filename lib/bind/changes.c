#include "bind/changes.h"

#include "base/charset.h"
#include "base/error.h"
#include "query/access.h"
#include "tree/edit.h"

#include <reload/path.h>

struct change {
    enum { MADE, TO_SET, TO_REMOVE } kind;
    ReloadNode node;
    union {
        struct traces before;     /* MADE */
        struct owned_value value; /* TO_SET */
    };
};

/* Makes sure that the document may be edited, and that the log has room for one more change. */
static ReloadStatus prepare(struct changes *changes, size_t extra, ReloadError *error)
{
    if (is_busy(changes->document))
        return error_from_status(error, RELOAD_ERROR_BUSY);
    return buffer_reserve(&changes->log, sizeof(struct change) + extra)
               ? RELOAD_OK
               : memory_failure(changes->log.memory, error);
}

static ReloadStatus note(struct changes *changes, struct change change)
{
    buffer_append(&changes->log, &change, sizeof change);
    changes->has_new_nodes |= change.kind == MADE;
    return RELOAD_OK;
}

ReloadStatus changes_create(struct changes *changes, uint32_t parent, const char *path,
                            uint32_t *node, bool *is_new, ReloadError *error)
{
    struct document *document = changes->document;
    ReloadNode start = node_at(document, parent), end = Reload_NodeByPath(start, path);
    *node = index_of(end);
    ReloadStatus status = Reload_NodeStatus(end);
    *is_new = status == RELOAD_NOT_FOUND;
    if (!*is_new)
        return error_from_status(error, status);
    status = prepare(changes, 0, error);
    if (status != RELOAD_OK)
        return status;

    /* That search has loaded all on the way, so the next record goes to the top of the branch. */
    uint32_t top = document->first_free ? document->first_free : document->record_count;
    struct traces before = note_traces(document);
    end = Reload_CreateByPath(start, path, error);
    *node = index_of(end);
    return Reload_IsNode(end)
               ? note(changes, (struct change){MADE, node_at(document, top), .before = before})
               : Reload_NodeStatus(end);
}

ReloadStatus changes_append(struct changes *changes, uint32_t model, uint32_t *node,
                            ReloadError *error)
{
    ReloadStatus status = prepare(changes, 0, error);
    if (status != RELOAD_OK)
        return status;
    struct traces before = note_traces(changes->document);
    ReloadNode sibling = node_at(changes->document, model);
    ReloadNode made =
        Reload_AppendChildNode(Reload_NodeParent(sibling), Reload_NodeName(sibling), Reload_Null());
    *node = index_of(made);
    return Reload_IsNode(made) ? note(changes, (struct change){MADE, made, .before = before})
                               : error_from_status(error, Reload_NodeStatus(made));
}

ReloadStatus changes_set(struct changes *changes, uint32_t node, ReloadValue value,
                         ReloadError *error)
{
    bool is_text = value.type == RELOAD_STRING;
    ReloadStatus status = prepare(changes, is_text ? value.size : 0, error);
    if (status == RELOAD_OK && is_text) {
        char *latin1 = changes->log.bytes + changes->log.size;
        status = utf8_to_latin1(value.string, &value.size, latin1, error);
        value.string = latin1;
    }
    if (status != RELOAD_OK)
        return status;
    struct change change = {TO_SET, node_at(changes->document, node),
                            .value = take_value(changes->document, &value)};
    return change.value.status == RELOAD_OK ? note(changes, change)
                                            : error_from_status(error, change.value.status);
}

ReloadStatus changes_remove(struct changes *changes, uint32_t node, ReloadError *error)
{
    ReloadStatus status = prepare(changes, 0, error);
    return status == RELOAD_OK
               ? note(changes, (struct change){TO_REMOVE, .node = node_at(changes->document, node)})
               : status;
}

/* A node may have gone by now, with the branch of an earlier removal. */
static void apply(struct document *document, const struct change *change)
{
    if (change->kind == TO_REMOVE)
        Reload_FreeNode(change->node);
    else if (change->kind == TO_SET && Reload_IsNode(change->node))
        replace_value(document, index_of(change->node), change->value);
    else if (change->kind == TO_SET && change->value.flags & RELOAD_RECORD_HELD)
        pool_release(&document->strings, change->value.as.held);
}

static void undo(struct document *document, const struct change *change)
{
    if (change->kind == MADE)
        abandon_branch(change->node, change->before);
    if (change->kind == TO_SET && change->value.flags & RELOAD_RECORD_HELD)
        pool_release(&document->strings, change->value.as.held);
}

ReloadStatus changes_end(struct changes *changes, ReloadStatus status, ReloadError *error)
{
    const struct change *log = (const void *)changes->log.bytes;
    size_t count = changes->log.size / sizeof *log;
    for (size_t i = 0; i < count && status == RELOAD_OK; i++)
        if (log[i].kind == TO_REMOVE)
            status = error_from_status(error, links_reserve(changes->document));
    for (size_t i = 0; i < count; i++) {
        if (status == RELOAD_OK)
            apply(changes->document, &log[i]);
        else
            undo(changes->document, &log[count - 1 - i]);
    }
    buffer_free(&changes->log);
    return status;
}
