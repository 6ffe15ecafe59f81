/*
 * A cursor over stored nodes, in order, without recursion. It passes over a node's children unless
 * told to enter them. Visits and checks, which keep no nodes, move through a file with it.
 */
#ifndef FORMAT_SCAN_H
#define FORMAT_SCAN_H

#include "format/node.h"

/* A node whose children are being read. */
struct scan_level {
    uint32_t end;
    uint32_t remaining;
    uint32_t name, child_count;
};

enum { SCAN_SHALLOW_LEVELS = 32 };

/* The outer levels. They stand apart from the cursor so that it can live in registers. */
struct scan_stack {
    struct memory *memory;
    struct scan_level *levels;
    uint32_t capacity;
    uint32_t room;      /* levels that may be entered without growing or passing the limit */
    uint32_t max_depth; /* as messages state it */
    uint32_t max_levels;
    struct scan_level shallow[SCAN_SHALLOW_LEVELS];
};

struct scan {
    struct decoder decoder;
    struct scan_stack *stack;
    uint32_t offset;
    uint32_t depth; /* levels entered */
    struct scan_level level;
};

/* Starts outside any level, at a node that lies at `depth` in its tree. */
static ALWAYS_INLINE struct scan scan_begin(struct decoder decoder, struct scan_stack *stack,
                                            struct memory *memory, uint32_t depth,
                                            uint32_t max_depth)
{
    stack->memory = memory;
    stack->levels = stack->shallow;
    stack->capacity = SCAN_SHALLOW_LEVELS;
    stack->max_depth = max_depth;
    stack->max_levels = max_depth - depth;
    stack->room = MINIMUM(stack->capacity, stack->max_levels);
    return (struct scan){.decoder = decoder, .stack = stack};
}

static inline void scan_end(struct scan_stack *stack)
{
    if (stack->levels != stack->shallow)
        memory_free(stack->memory, stack->levels, stack->capacity * sizeof *stack->levels);
}

COLD bool scan_make_room(struct scan_stack *stack, uint32_t offset, ReloadError *error);
COLD void scan_refuse_depth(ReloadError *error, uint32_t offset, uint32_t max_depth);
COLD void scan_refuse_spare_bytes(ReloadError *error, uint32_t offset, uint32_t end);

/* In all of these, false leaves `scan->decoder.error` set. */

/* Decodes the next node, if `scan->level.remaining` says that there is one. */
static ALWAYS_INLINE bool scan_next(struct scan *scan, ReloadRecord *node)
{
    if (!node_decode(scan->decoder, scan->offset, scan->level.end, node))
        return false;
    scan->offset = node->end;
    scan->level.remaining--;
    return true;
}

/* Goes down a level. `name` is kept for the caller. */
static ALWAYS_INLINE bool scan_enter(struct scan *scan, struct wire_children children,
                                     uint32_t name)
{
    struct scan_stack *stack = scan->stack;
    if (UNLIKELY(scan->depth == stack->room) &&
        !scan_make_room(stack, children.start, scan->decoder.error))
        return false;
    stack->levels[scan->depth++] = scan->level;
    scan->level = (struct scan_level){children.end, children.count, name, children.count};
    scan->offset = children.start;
    return true;
}

/* Goes up again, once no children remain. They must have filled their parent. */
static ALWAYS_INLINE bool scan_leave(struct scan *scan)
{
    if (UNLIKELY(scan->offset != scan->level.end)) {
        scan_refuse_spare_bytes(scan->decoder.error, scan->offset, scan->level.end);
        return false;
    }
    scan->level = scan->stack->levels[--scan->depth];
    return true;
}

/* Checks `children` and all below them. The other arguments are those of scan_begin. */
bool scan_check(struct decoder decoder, struct wire_children children, struct memory *memory,
                uint32_t depth, uint32_t max_depth);

#endif
