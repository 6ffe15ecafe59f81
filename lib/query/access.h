/* What the queries share in dealing with documents: memory, values, paths and failures. */
#ifndef QUERY_ACCESS_H
#define QUERY_ACCESS_H

#include "base/buffer.h"
#include "base/number.h"
#include "tree/value.h"

/*
 * Sets up working memory for one call: the allocator of the node's document, and what is left of
 * its budget. It is a copy, because a callback may free the document.
 */
static inline void scratch_memory(struct memory *memory, ReloadNode node)
{
    const struct document *document = owner_of(node);
    *memory = (struct memory){};
    if (document) {
        memory->allocator = document->memory.allocator;
        memory->budget = document->memory.budget;
        atomic_init(&memory->used, document->memory.used);
    }
}

/* True for a status that is no answer. */
static inline bool is_failure(ReloadStatus status)
{
    return status != RELOAD_OK && status != RELOAD_NOT_FOUND;
}

/*
 * Describes a failure in the branch at `node`, with its place if it was a read. Returns
 * `status`.
 */
COLD ReloadStatus describe_failure(ReloadNode node, ReloadStatus status, ReloadError *error);

/* Appends the path from `top` down to `node`, and a NUL. */
void append_path_below(struct buffer *buffer, ReloadNode top, ReloadNode node);

/* What building a branch leaves behind in a document, besides its nodes. */
struct traces {
    uint32_t name_count;
    bool edited;
};

static inline struct traces note_traces(const struct document *document)
{
    return (struct traces){document->names.count, document->edited};
}

/* Frees a branch that could not be finished, and puts back what was noted before it was begun. */
void abandon_branch(ReloadNode top, struct traces before);

/* The record of a node that is known to be alive. */
static inline const ReloadRecord *record_of(ReloadNode node)
{
    return &node.opaque.slot->records[index_of(node)];
}

/* The value of a node whose string, if it has one, is loaded. */
static inline ReloadValue loaded_value(ReloadNode node)
{
    if (record_of(node)->flags & RELOAD_RECORD_DEFERRED)
        unreachable();
    return value_of(node.opaque.slot->object, record_of(node));
}

/* The name of a living node. */
static inline const ReloadName *name_of(ReloadNode node)
{
    return &node.opaque.slot->names[record_of(node)->name];
}

static inline bool same_name(ReloadNode a, ReloadNode b)
{
    const ReloadName *x = name_of(a);
    const ReloadName *y = name_of(b);
    return x->size == y->size && memcmp(x->text, y->text, x->size) == 0;
}

/* Floats are compared bit for bit. */
static inline bool same_value(ReloadValue a, ReloadValue b)
{
    if (a.type != b.type)
        return false;
    if (a.type == RELOAD_STRING)
        return a.size == b.size && memcmp(a.string, b.string, a.size) == 0;
    return a.type == RELOAD_NULL || a.integer == b.integer;
}

/* The value as a string, as Reload_GetString spells it. A number is written to `text`. */
ReloadValue value_as_text(ReloadValue value, char text[NUMBER_TEXT_CAPACITY]);

/* Equality as ReloadCompareOptions defines it. */
static inline bool values_agree(ReloadValue a, ReloadValue b, bool loose)
{
    char texts[2][NUMBER_TEXT_CAPACITY];
    return same_value(a, b) ||
           (loose && same_value(value_as_text(a, texts[0]), value_as_text(b, texts[1])));
}

#endif
