/* Visiting a branch: through its records where it is loaded, through the file where it is not. */
#include <reload/visit.h>

#include "tree/stored.h"
#include "tree/value.h"

struct visit {
    struct document *document;
    ReloadVisitor visitor;
    void *context;
    ReloadEntry entry;
    struct window window;
    struct buffer scratch; /* for a string that the window cannot show whole and terminated */
    ReloadError failure;   /* RELOAD_OK if the visit ended because it was told to */
};

static ReloadVisitAction do_nothing(void *, const ReloadEntry *)
{
    return RELOAD_VISIT_CONTINUE;
}

/* Fills in all of the visit's entry but its value. */
static ALWAYS_INLINE ReloadEntry *begin_entry(struct visit *visit, uint32_t name_index,
                                              uint32_t child_count, size_t depth)
{
    const ReloadName *name = &visit->document->names.entries[name_index];
    ReloadEntry *entry = &visit->entry;
    entry->name = name->text;
    entry->name_size = name->size;
    entry->name_id = name->id;
    entry->child_count = child_count;
    entry->depth = depth;
    return entry;
}

/* From here on, false or NULL ends the visit. */

static ALWAYS_INLINE bool leave(struct visit *visit, uint32_t name, uint32_t child_count,
                                size_t depth)
{
    if (!visit->visitor.leave)
        return true;
    ReloadEntry *entry = begin_entry(visit, name, child_count, depth);
    entry->value = Reload_Null();
    return visit->visitor.leave(visit->context, entry) != RELOAD_VISIT_STOP;
}

static const char *read_string(struct visit *visit, uint32_t offset, uint32_t size)
{
    if (size >= visit->scratch.capacity)
        buffer_free(&visit->scratch);
    char *bytes = buffer_reserve(&visit->scratch, size);
    if (!bytes) {
        memory_failure(visit->scratch.memory, &visit->failure);
        return nullptr;
    }
    bytes[size] = '\0';
    return window_copy(&visit->window, offset, bytes, size, &visit->failure) == RELOAD_OK ? bytes
                                                                                          : nullptr;
}

static ALWAYS_INLINE bool show_string(struct visit *visit, uint32_t offset, uint32_t size)
{
    const char *string = (const char *)window_view(&visit->window, offset, (uint64_t)size + 1);
    if (!string || string[size] != '\0')
        string = read_string(visit, offset, size);
    visit->entry.value.string = string;
    return string;
}

static ALWAYS_INLINE ReloadVisitAction enter_stored(struct visit *visit, const ReloadRecord *node,
                                                    size_t depth)
{
    ReloadEntry *entry = begin_entry(visit, node->name, node->child_count, depth);
    entry->value.type = type_of(node);
    entry->value.size = 0;
    entry->value.integer = node->value.integer;
    if (entry->value.type == RELOAD_STRING) {
        entry->value.size = node->value.stored.size;
        entry->value.string = nullptr;
        if (!visit->visitor.skip_strings &&
            !show_string(visit, node->value.stored.offset, node->value.stored.size))
            return RELOAD_VISIT_STOP;
    }
    return visit->visitor.enter(visit->context, entry);
}

static ALWAYS_INLINE bool visit_scanned(struct visit *visit, struct scan scan, size_t top_depth)
{
    for (;;) {
        size_t depth = top_depth + scan.depth;
        ReloadRecord node;
        if (!scan.level.remaining) {
            struct scan_level level = scan.level;
            if (!scan_leave(&scan))
                return false;
            if (!scan.depth)
                return true;
            if (!leave(visit, level.name, level.child_count, depth - 1))
                return false;
            continue;
        }
        if (!scan_next(&scan, &node))
            return false;
        ReloadVisitAction action = enter_stored(visit, &node, depth);
        if (action == RELOAD_VISIT_STOP)
            return false;
        if (node.child_count && action != RELOAD_VISIT_SKIP
                ? !scan_enter(&scan, children_of(&node), node.name)
                : !leave(visit, node.name, node.child_count, depth))
            return false;
    }
}

static NEVER_INLINE bool visit_stored_children(struct visit *visit, uint32_t index,
                                               size_t visit_depth)
{
    struct document *document = visit->document;
    struct decoder decoder = stored_decoder(document, &visit->window, &visit->failure);
    uint32_t depth = depth_of(document, index);
    struct wire_children children = stored_children(record_at(document, index));
    if (visit->visitor.enter == do_nothing && !visit->visitor.leave)
        return scan_check(decoder, children, &document->memory, depth, document->max_depth);

    struct scan_stack stack;
    struct scan scan = scan_begin(decoder, &stack, &document->memory, depth, document->max_depth);
    bool finished = scan_enter(&scan, children, 0) && visit_scanned(visit, scan, visit_depth);
    scan_end(&stack);
    return finished;
}

static ALWAYS_INLINE ReloadVisitAction enter_record(struct visit *visit, uint32_t index,
                                                    size_t depth)
{
    const ReloadRecord *record = record_at(visit->document, index);
    ReloadEntry *entry = begin_entry(visit, record->name, record->child_count, depth);
    get_value(visit->document, record, &entry->value);
    if (entry->value.type == RELOAD_STRING && visit->visitor.skip_strings) {
        entry->value.string = nullptr;
    } else if ((record->flags & RELOAD_RECORD_DEFERRED) &&
               !show_string(visit, record->value.stored.offset, record->value.stored.size)) {
        return RELOAD_VISIT_STOP;
    }
    return visit->visitor.enter(visit->context, entry);
}

/* Returns the node where it ended. A callback may load more, so records are looked up afresh. */
static uint32_t visit_records(struct visit *visit, uint32_t index)
{
    const struct document *document = visit->document;
    for (size_t depth = 0;; index = next_sibling(document, index)) {
        ReloadVisitAction action = enter_record(visit, index, depth);
        const ReloadRecord *record = record_at(document, index);
        while (action == RELOAD_VISIT_CONTINUE && record->child_count && !is_unloaded(record)) {
            index = record->children;
            action = enter_record(visit, index, ++depth);
            record = record_at(document, index);
        }
        if (action == RELOAD_VISIT_STOP ||
            (action == RELOAD_VISIT_CONTINUE && is_unloaded(record) &&
             !visit_stored_children(visit, index, depth)))
            return index;
        for (;; index = record_at(document, index)->parent, depth--) {
            record = record_at(document, index);
            if (!leave(visit, record->name, record->child_count, depth) || !depth)
                return index;
            if (next_sibling(document, index))
                break;
        }
    }
}

ReloadStatus Reload_Visit(ReloadNode node, const ReloadVisitor *visitor, void *context)
{
    struct document *document = owner_of(node);
    if (!document)
        return Reload_NodeStatus(node);

    struct visit visit;
    visit.document = document;
    visit.visitor = visitor ? *visitor : (ReloadVisitor){};
    if (!visit.visitor.enter) {
        visit.visitor.enter = do_nothing;
        visit.visitor.skip_strings = true;
    }
    visit.context = context;
    visit.scratch = (struct buffer){.memory = &document->memory};
    visit.failure.status = RELOAD_OK;

    visit.window = borrow_window(document);
    uint32_t last = visit_records(&visit, index_of(node));
    return_window(document, &visit.window);
    buffer_free(&visit.scratch);
    return visit.failure.status == RELOAD_OK ? RELOAD_OK
                                             : document_fail(document, last, &visit.failure);
}
