#include "tree/load.h"

#include "format/header.h"
#include "tree/stored.h"

enum { FIRST_BRANCH_RECORDS = 4 << 10 };

/* Copies a string out of the window or the file. */
static NEVER_INLINE char *hold_string(struct document *document, uint32_t offset, uint32_t size,
                                      ReloadError *error)
{
    struct pool_mark mark = document->strings.top;
    char *held = pool_take(&document->strings, size);
    if (!held)
        memory_failure(&document->memory, error);
    else if (window_copy(&document->window, offset, held, size, error) == RELOAD_OK)
        return held;
    pool_roll_back(&document->strings, mark);
    return NULL;
}

/*
 * A leaf's string is followed by a child count of 0, which serves as its NUL. So nearly all strings
 * are used where they lie in an image, and the image is never written to.
 */
static bool lies_in_image(const struct document *document, uint32_t offset, uint32_t size)
{
    return document->image.bytes && document->image.bytes[offset + size] == '\0';
}

static ALWAYS_INLINE bool keep_string(struct document *document, const struct wire_node *node,
                                      bool eager, ReloadRecord *record, ReloadError *error)
{
    record->value.stored.offset = node->string_offset;
    record->value.stored.size = node->string_size;
    if (lies_in_image(document, node->string_offset, node->string_size))
        return true;
    if (!eager && node->string_size > POOL_SMALL_STRING) {
        record->flags |= RELOAD_RECORD_DEFERRED;
        return true;
    }
    record->flags |= RELOAD_RECORD_HELD;
    record->value.held = node->string ? pool_take(&document->strings, node->string_size) : NULL;
    if (LIKELY(record->value.held))
        memcpy(record->value.held, node->string, node->string_size);
    else
        record->value.held = hold_string(document, node->string_offset, node->string_size, error);
    return record->value.held;
}

static ALWAYS_INLINE bool fill_record(struct document *document, const struct wire_node *node,
                                      uint32_t parent, uint8_t depth, bool eager,
                                      ReloadRecord *record, ReloadError *error)
{
    bool unloaded = node->child_count && !eager;
    record->value.integer = node->number;
    record->parent = parent;
    record->children = unloaded ? node->start : 0;
    record->child_count = node->child_count;
    record->name = document->names.entries[node->name].id;
    record->flags = (uint8_t)((uint32_t)node->type | (unloaded ? RELOAD_RECORD_UNLOADED : 0U));
    record->depth = depth;
    return node->type != RELOAD_STRING || keep_string(document, node, eager, record, error);
}

/* One call of `build`: where its records and its bytes begin. */
struct job {
    uint32_t first_record;
    uint32_t start, end;
    bool eager;
};

/* Goes by how dense the part read so far was, so that a large load resizes about once. */
static uint64_t estimate_records(const struct job *job, const struct scan *scan, uint64_t reserved)
{
    uint64_t pending = scan->level.remaining;
    for (uint32_t i = 0; i < scan->depth; i++)
        pending += scan->stack->levels[i].remaining;
    uint64_t decoded = reserved - pending;
    if (decoded < FIRST_BRANCH_RECORDS / 2)
        return reserved + FIRST_BRANCH_RECORDS;
    uint64_t estimate = decoded * (job->end - job->start) / (scan->offset - job->start);
    return MAXIMUM(estimate + estimate / 8, reserved + reserved / 2);
}

static COLD bool grow_for_level(struct document *document, const struct job *job, struct scan scan)
{
    uint64_t needed = (uint64_t)document->record_count + scan.level.remaining;
    uint64_t reserved = needed - job->first_record;
    uint64_t most = (job->end - job->start) / SMALLEST_NODE;
    if (reserved > most) {
        error_at_byte(scan.decoder.error, RELOAD_ERROR_CORRUPT, scan.offset,
                      "the child counts add up to more nodes than their branch has room for");
        return false;
    }
    uint64_t wanted = 2 * (uint64_t)job->first_record;
    if (job->eager)
        wanted = MAXIMUM(wanted,
                         job->first_record + MINIMUM(estimate_records(job, &scan, reserved), most));
    else
        wanted = MAXIMUM(wanted, needed + MINIMUM(needed, FIRST_BRANCH_RECORDS));
    if (records_grow(document, needed, wanted))
        return true;
    memory_failure(&document->memory, scan.decoder.error);
    return false;
}

/* Sets neighbouring records aside for the level just entered. Returns the first, or 0. */
static ALWAYS_INLINE uint32_t reserve_level(struct document *document, const struct job *job,
                                            const struct scan *scan)
{
    uint32_t first = document->record_count;
    if (UNLIKELY(scan->level.remaining > document->record_capacity - first) &&
        !grow_for_level(document, job, *scan))
        return 0;
    document->record_count = first + scan->level.remaining;
    return first;
}

/* Decodes the level that `scan` has entered and, if eager, all below it, in one pass. */
static ALWAYS_INLINE bool build(struct document *document, uint32_t parent, struct scan *scan,
                                bool eager)
{
    const struct job job = {document->record_count, scan->offset, scan->level.end, eager};
    uint32_t top_depth = document->max_depth - scan->stack->max_levels;
    uint32_t index = reserve_level(document, &job, scan);
    while (index) {
        ReloadRecord *records = document->slot->records;
        uint8_t depth = depth_hint(top_depth + scan->depth);
        struct wire_node node = {0};
        while (scan->level.remaining && !(eager && node.child_count)) {
            if (!scan_next(scan, &node) || !fill_record(document, &node, parent, depth, eager,
                                                        &records[index++], scan->decoder.error))
                return false;
        }
        if (eager && node.child_count) {
            parent = index - 1;
            records[parent].children = document->record_count;
            index = scan_enter(scan, &node) ? reserve_level(document, &job, scan) : 0;
            continue;
        }
        records[index - 1].flags |= RELOAD_RECORD_LAST;
        if (!scan_leave(scan))
            return false;
        if (!scan->depth)
            return true;
        index = parent + 1;
        parent = records[parent].parent;
    }
    return false;
}

static ALWAYS_INLINE bool load_children(struct document *document, uint32_t index, bool eager,
                                        ReloadError *error)
{
    uint32_t first = document->record_count;
    struct pool_mark mark = document->strings.top;
    struct scan_stack stack;
    struct scan scan;
    bool loaded = scan_stored_children(document, index, &document->window, &stack, &scan, error) &&
                  build(document, index, &scan, eager);
    scan_end(&stack);
    if (UNLIKELY(!loaded)) {
        document->record_count = first;
        pool_roll_back(&document->strings, mark);
        return false;
    }
    ReloadRecord *record = record_at(document, index);
    record->children = first;
    record->flags &= (uint8_t)~RELOAD_RECORD_UNLOADED;
    return true;
}

ReloadStatus load_level(struct document *document, uint32_t index)
{
    ReloadError failure;
    return load_children(document, index, false, &failure)
               ? RELOAD_OK
               : document_fail(document, index, &failure);
}

static bool fetch_string(struct document *document, uint32_t index, ReloadError *error)
{
    ReloadRecord *record = record_at(document, index);
    uint32_t offset = record->value.stored.offset;
    uint32_t size = record->value.stored.size;
    if (!lies_in_image(document, offset, size)) {
        char *held = hold_string(document, offset, size, error);
        if (!held)
            return false;
        record->value.held = held;
        record->flags |= RELOAD_RECORD_HELD;
    }
    record->flags &= (uint8_t)~RELOAD_RECORD_DEFERRED;
    return true;
}

ReloadStatus load_string(struct document *document, uint32_t index)
{
    ReloadError failure;
    return fetch_string(document, index, &failure) ? RELOAD_OK
                                                   : document_fail(document, index, &failure);
}

/* Loads what the file still holds of one record: its string, and its whole branch. */
static NEVER_INLINE bool complete(struct document *document, uint32_t index, ReloadError *error)
{
    uint8_t flags = record_at(document, index)->flags;
    if ((flags & RELOAD_RECORD_DEFERRED) && !fetch_string(document, index, error))
        return false;
    return !(flags & RELOAD_RECORD_UNLOADED) || load_children(document, index, true, error);
}

static bool is_incomplete(const ReloadRecord *record)
{
    return record->flags & (RELOAD_RECORD_UNLOADED | RELOAD_RECORD_DEFERRED);
}

ReloadStatus load_root(struct document *document, ReloadError *error)
{
    struct wire_node node;
    ReloadRecord *root = record_at(document, 1);
    if (!node_decode(stored_decoder(document, &document->window, error), HEADER_SIZE,
                     document->body_end, &node) ||
        !fill_record(document, &node, 0, 0, false, root, error))
        return error->status;
    root->flags |= RELOAD_RECORD_LAST;
    document->root = 1;
    document->record_count = 2;
    return RELOAD_OK;
}

ReloadStatus load_image(struct document *document, ReloadError *error)
{
    if (input_to_image(&document->input, &document->memory, &document->image, error) != RELOAD_OK)
        return error->status;
    window_free(&document->window);
    document->window = window_over_image(&document->image);
    document->slot->image = (const char *)document->image.bytes;
    input_close(&document->input);
    return RELOAD_OK;
}

ReloadStatus load_everything(struct document *document, uint32_t *failed, ReloadError *error)
{
    *failed = 0;
    if (document->input.source && load_image(document, error) != RELOAD_OK)
        return error->status;
    /* By index, not from the root, to reach detached branches too. */
    uint32_t count = document->record_count;
    for (uint32_t index = 1; index < count; index++) {
        if (is_incomplete(record_at(document, index)) && !complete(document, index, error)) {
            *failed = index;
            return error->status;
        }
    }
    if (document->record_count > count)
        records_trim(document);
    return RELOAD_OK;
}

ReloadStatus Reload_LoadAllAndClose(ReloadDoc doc)
{
    struct document *document = document_of(doc);
    if (!document)
        return handle_failure(doc.opaque);
    if (is_busy(document))
        return RELOAD_ERROR_BUSY;
    ReloadError failure;
    uint32_t failed;
    return load_everything(document, &failed, &failure) == RELOAD_OK
               ? RELOAD_OK
               : document_fail(document, failed, &failure);
}

ReloadStatus Reload_LoadBranch(ReloadNode node)
{
    struct document *document = owner_of(node);
    if (!document)
        return Reload_NodeStatus(node);
    ReloadError failure;
    uint32_t top = index_of(node);
    for (uint32_t index = top; index;) {
        /* Taken first, so that a branch loaded here is not walked again. */
        uint32_t next = next_in_branch(document, index, top);
        if (is_incomplete(record_at(document, index)) && !complete(document, index, &failure))
            return document_fail(document, index, &failure);
        index = next;
    }
    return RELOAD_OK;
}
