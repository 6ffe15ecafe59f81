/* Turning stored nodes into records. A load that fails leaves the tree as it was. */
#ifndef TREE_LOAD_H
#define TREE_LOAD_H

#include "tree/records.h"

/* These report to the caller, with a cause and no place. */
ReloadStatus load_root(struct document *document, ReloadError *error);

/* Loads what the file still holds of one record: its string, and its whole branch. */
bool complete_record(struct document *document, uint32_t index, ReloadError *error);

/* These report to the document, which remembers. */
ReloadStatus load_level(struct document *document, uint32_t index);
ReloadStatus load_string(struct document *document, uint32_t index);

static inline ReloadStatus ensure_children(struct document *document, uint32_t index)
{
    return is_unloaded(record_at(document, index)) ? load_level(document, index) : RELOAD_OK;
}

static inline ReloadStatus ensure_string(struct document *document, uint32_t index)
{
    bool deferred = record_at(document, index)->flags & RELOAD_RECORD_DEFERRED;
    return deferred ? load_string(document, index) : RELOAD_OK;
}

#endif
