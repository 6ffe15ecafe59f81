#include "format/scan.h"

#include "base/error.h"

#include <inttypes.h>

void scan_refuse_depth(ReloadError *error, uint32_t offset, uint32_t max_depth)
{
    error_at_byte(error, RELOAD_ERROR_LIMIT, offset,
                  "the tree is deeper than the limit of %" PRIu32 " levels", max_depth);
}

bool scan_make_room(struct scan_stack *stack, uint32_t offset, ReloadError *error)
{
    if (stack->room == stack->max_levels) {
        scan_refuse_depth(error, offset, stack->max_depth);
        return false;
    }
    size_t capacity = 0;
    struct scan_level *levels =
        memory_grow(stack->memory, nullptr, &capacity, (size_t)2 * stack->capacity, sizeof *levels);
    if (!levels) {
        memory_failure(stack->memory, error);
        return false;
    }
    memcpy(levels, stack->levels, stack->capacity * sizeof *levels);
    scan_end(stack);
    stack->levels = levels;
    stack->capacity = (uint32_t)capacity;
    stack->room = MINIMUM(stack->capacity, stack->max_levels);
    return true;
}

void scan_refuse_spare_bytes(ReloadError *error, uint32_t offset, uint32_t end)
{
    error_at_byte(error, RELOAD_ERROR_CORRUPT, offset,
                  "the child count is too small: the last child leaves %" PRIu32
                  " of its parent's bytes unused",
                  end - offset);
}

static ALWAYS_INLINE bool check_rest(struct scan *scan)
{
    while (scan->depth) {
        while (scan->level.remaining) {
            ReloadRecord node;
            if (!scan_next(scan, &node) ||
                (node.child_count && !scan_enter(scan, children_of(&node), 0)))
                return false;
        }
        if (!scan_leave(scan))
            return false;
    }
    return true;
}

bool scan_check(struct decoder decoder, struct wire_children children, struct memory *memory,
                uint32_t depth, uint32_t max_depth)
{
    struct scan_stack stack;
    struct scan scan = scan_begin(decoder, &stack, memory, depth, max_depth);
    bool sound = scan_enter(&scan, children, 0) && check_rest(&scan);
    scan_end(&stack);
    return sound;
}
