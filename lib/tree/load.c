#include "tree/load.h"

#include "format/header.h"
#include "tree/stored.h"

enum { FIRST_BRANCH_RECORDS = 4 << 10, LARGEST_GROWTH = 32 };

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
    return nullptr;
}

/*
 * A leaf's string is followed by a child count of 0, which serves as its NUL. So nearly all strings
 * are used where they lie in an image, and the image is never written to.
 */
static bool lies_in_image(const struct document *document, uint32_t offset, uint32_t size)
{
    return document->image.bytes && document->image.bytes[offset + size] == '\0';
}

/* The out-of-line half of fill_record: a string that is not in an image is copied or deferred. */
static NEVER_INLINE bool keep_string(struct document *document, bool eager, ReloadRecord *record,
                                     ReloadError *error)
{
    uint32_t size = record->value.stored.size;
    if (!eager && size > POOL_SMALL_STRING) {
        record->flags |= RELOAD_RECORD_DEFERRED;
        return true;
    }
    const uint8_t *in_window = window_view(&document->window, record->value.stored.offset, size);
    char *held = in_window ? pool_take(&document->strings, size) : nullptr;
    if (LIKELY(held))
        memcpy(held, in_window, pool_string_size(held));
    else
        held = hold_string(document, record->value.stored.offset, size, error);
    record->flags |= RELOAD_RECORD_HELD;
    record->value.held = held;
    return held;
}

/* Unless `eager`, a node with children stays unloaded: by a mask, as a branch would miss often. */
static ALWAYS_INLINE uint32_t fill_record(struct document *document, struct decoder decoder,
                                          size_t start, size_t parent_end, uint32_t parent,
                                          bool eager, ReloadRecord *record)
{
    record->parent = parent;
    record->depth_epoch = 0;
    uint32_t end = node_decode(decoder, start, parent_end, record);
    if (!end)
        return 0;
    bool is_string = record->flags == RELOAD_STRING;
    uint32_t has_children = 0U - (record->child_count != 0);
    record->children &= has_children;
    if (!eager)
        record->flags |= (uint8_t)(RELOAD_RECORD_UNLOADED & has_children);
    bool kept = LIKELY(!is_string) ||
                lies_in_image(document, record->value.stored.offset, record->value.stored.size) ||
                keep_string(document, eager, record, decoder.error);
    return kept ? end : 0;
}

static COLD bool grow_records(struct document *document, uint64_t needed, uint64_t wanted,
                              ReloadError *error)
{
    if (records_grow(document, needed, wanted))
        return true;
    memory_failure(&document->memory, error);
    return false;
}

/* Once a file is being read in earnest, room for all it could hold saves every later move. */
static COLD bool grow_for_level(struct document *document, uint64_t needed, ReloadError *error)
{
    enum { EARNEST = 256, SMALL_FILE = 32 << 10, EARNEST_SHARE = 16 };
    uint64_t most = document->body_end / SMALLEST_NODE + 2;
    uint64_t wanted = needed + MAXIMUM(document->record_count, EARNEST / 2);
    if (document->record_count >= (most <= SMALL_FILE ? EARNEST : most / EARNEST_SHARE) &&
        most >= needed)
        wanted = most;
    return grow_records(document, needed, wanted, error);
}

/* Decodes the children of `parent` into the next records. */
static ALWAYS_INLINE bool build_level(struct document *document, struct decoder decoder,
                                      struct wire_children children, uint32_t parent,
                                      uint32_t depth)
{
    if (UNLIKELY(depth >= document->max_depth)) {
        scan_refuse_depth(decoder.error, children.start, document->max_depth);
        return false;
    }
    uint64_t needed = (uint64_t)document->record_count + children.count;
    if (UNLIKELY(needed > document->record_capacity) &&
        !grow_for_level(document, needed, decoder.error))
        return false;

    ReloadRecord *record = record_at(document, document->record_count);
    ReloadRecord *end = record + children.count;
    uint32_t offset = children.start;

    do {
        offset = fill_record(document, decoder, offset, children.end, parent, false, record);
        if (!offset)
            return false;
    } while (++record < end);
    end[-1].flags |= RELOAD_RECORD_LAST;
    document->record_count = (uint32_t)needed;
    if (UNLIKELY(offset != children.end))
        scan_refuse_spare_bytes(decoder.error, offset, children.end);
    return offset == children.end;
}

/* Where a branch's records and its bytes begin. */
struct branch {
    uint32_t first_record;
    uint32_t start, end;
};

static ALWAYS_INLINE ReloadRecord *last_of_level(const struct document *document,
                                                 const ReloadRecord *parent)
{
    return record_at(document, parent->children + parent->child_count - 1);
}

/* How many of a branch's records are set aside for nodes that follow `index` in the file. */
static uint32_t count_pending(const struct document *document, const struct branch *branch,
                              uint32_t index)
{
    uint32_t pending = 0;
    for (; index >= branch->first_record; index = record_at(document, index)->parent) {
        const ReloadRecord *record = record_at(document, index);
        pending +=
            (uint32_t)(last_of_level(document, record_at(document, record->parent)) - record);
    }
    return pending;
}

/*
 * Goes by how dense the part read so far was, so that a large load resizes about twice. The step
 * has a bound, because the rest may be one huge string.
 */
static COLD bool grow_for_branch(struct document *document, const struct branch *branch,
                                 uint32_t parent, uint32_t offset, ReloadError *error)
{
    uint32_t count = record_at(document, parent)->child_count;
    uint64_t needed = (uint64_t)document->record_count + count;
    uint64_t reserved = needed - branch->first_record;
    uint64_t most = (branch->end - branch->start) / SMALLEST_NODE;
    if (reserved > most) {
        error_at_byte(error, RELOAD_ERROR_CORRUPT, offset,
                      "the child counts add up to more nodes than their branch has room for");
        return false;
    }
    uint64_t decoded = reserved - count - count_pending(document, branch, parent);
    uint64_t estimate = reserved + FIRST_BRANCH_RECORDS;
    if (decoded >= FIRST_BRANCH_RECORDS / 2 && offset > branch->start) {
        estimate = decoded * (branch->end - branch->start) / (offset - branch->start);
        estimate = MINIMUM(estimate + estimate / 8, decoded * LARGEST_GROWTH);
        estimate = MAXIMUM(estimate, reserved + reserved / 2);
    }
    uint64_t wanted = branch->first_record + MAXIMUM(MINIMUM(estimate, most), branch->first_record);
    return grow_records(document, needed, wanted, error);
}

/*
 * Decodes all below `top` in one pass. A level's records are set aside when it is entered, and
 * the records of its ancestors say where to go on when it ends, so there is no stack.
 */
static ALWAYS_INLINE bool build_branch(struct document *document, struct decoder decoder,
                                       struct wire_children children, uint32_t top, uint32_t depth)
{
    const struct branch branch = {document->record_count, children.start, children.end};
    uint32_t parent = top;
    uint32_t levels_left = document->max_depth - depth;
    uint32_t offset = children.start, end = children.end, count = children.count;
    for (;;) {
        if (UNLIKELY(!levels_left--)) {
            scan_refuse_depth(decoder.error, offset, document->max_depth);
            return false;
        }
        uint32_t first = document->record_count;
        if (UNLIKELY(count > document->record_capacity - first) &&
            !grow_for_branch(document, &branch, parent, offset, decoder.error))
            return false;
        document->record_count = first + count;
        record_at(document, parent)->children = first;
        ReloadRecord *record = record_at(document, first);
        ReloadRecord *last = record + count - 1;
        for (;; record++) {
            offset = fill_record(document, decoder, offset, end, parent, true, record);
            if (!offset)
                return false;
            if (record->child_count)
                break;
            while (record == last) {
                record->flags |= RELOAD_RECORD_LAST;
                if (UNLIKELY(offset != end)) {
                    scan_refuse_spare_bytes(decoder.error, offset, end);
                    return false;
                }
                if (parent == top)
                    return true;
                levels_left++;
                record = record_at(document, parent);
                parent = record->parent;
                end = record_at(document, parent)->end;
                last = last_of_level(document, record_at(document, parent));
            }
        }
        parent = (uint32_t)(record - document->slot->records);
        offset = record->children;
        end = record->end;
        count = record->child_count;
    }
}

/* Two entries of the table with one text are one name. Few tables have any. */
static COLD void unify_names(struct document *document, uint32_t first)
{
    for (uint32_t index = first; index < document->record_count; index++) {
        ReloadRecord *record = record_at(document, index);
        record->name = document->names.entries[record->name].id;
    }
}

static ALWAYS_INLINE bool load_children(struct document *document, uint32_t index, bool eager,
                                        ReloadError *error)
{
    uint32_t first = document->record_count;
    struct pool_mark mark = document->strings.top;
    struct decoder decoder = stored_decoder(document, &document->window, error);
    uint32_t depth = depth_of(document, index);
    struct wire_children children = stored_children(record_at(document, index));
    bool loaded = window_expect(decoder.window, children.start, children.end - children.start,
                                eager ? UINT32_MAX : children.count, error) &&
                  (eager ? build_branch(document, decoder, children, index, depth)
                         : build_level(document, decoder, children, index, depth));
    if (UNLIKELY(!loaded)) {
        record_at(document, index)->children = children.start;
        document->record_count = first;
        pool_roll_back(&document->strings, mark);
        return false;
    }
    if (UNLIKELY(document->names.has_repeats))
        unify_names(document, first);
    ReloadRecord *record = record_at(document, index);
    record->children = first;
    remember_depth(document, record, depth);
    record->flags &= (uint8_t)~RELOAD_RECORD_UNLOADED;
    return true;
}

ReloadNode Reload_Layout1FirstChild(ReloadNode node)
{
    struct document *document = owner_of(node);
    if (UNLIKELY(!document || !is_unloaded(record_at(document, index_of(node)))))
        return Reload_Layout1PassOn(node);
    ReloadError failure;
    uint32_t first = document->record_count;
    if (UNLIKELY(!load_children(document, index_of(node), false, &failure)))
        return failed_node(document_fail(document, index_of(node), &failure));
    return (ReloadNode){reload_handle(document->slot, document->slot->tag, first)};
}

ReloadStatus load_level(struct document *document, uint32_t index)
{
    return Reload_NodeStatus(Reload_Layout1FirstChild(node_at(document, index)));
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

bool complete_record(struct document *document, uint32_t index, ReloadError *error)
{
    uint8_t flags = record_at(document, index)->flags;
    if ((flags & RELOAD_RECORD_DEFERRED) && !fetch_string(document, index, error))
        return false;
    return !(flags & RELOAD_RECORD_UNLOADED) || load_children(document, index, true, error);
}

ReloadStatus load_root(struct document *document, ReloadError *error)
{
    ReloadRecord *root = record_at(document, 1);
    if (!fill_record(document, stored_decoder(document, &document->window, error), HEADER_SIZE,
                     document->body_end, 0, false, root))
        return error->status;
    root->flags |= RELOAD_RECORD_LAST;
    document->root = 1;
    document->record_count = 2;
    root->name = document->names.entries[root->name].id;
    return RELOAD_OK;
}
