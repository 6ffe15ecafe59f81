/* The way back from an unloaded node to its bytes in the file. */
#ifndef TREE_STORED_H
#define TREE_STORED_H

#include "base/error.h"
#include "format/scan.h"
#include "tree/records.h"

/* Names added by edits must not make a damaged index look right, so they do not count. */
static inline struct decoder stored_decoder(const struct document *document, struct window *window,
                                            ReloadError *error)
{
    return (struct decoder){window, document->stored_name_count, error};
}

/*
 * Starts a scan among the children of an unloaded node. Records keep only a node's offset, so its
 * head is decoded again. Call scan_end afterwards in any case.
 */
static ALWAYS_INLINE bool scan_stored_children(struct document *document, uint32_t index,
                                               struct window *window, struct scan_stack *stack,
                                               struct scan *scan, ReloadError *error)
{
    const ReloadRecord *record = record_at(document, index);
    *scan = scan_begin(stored_decoder(document, window, error), stack, &document->memory,
                       record->children, document->body_end, depth_of(document, index),
                       document->max_depth);
    struct wire_node node;
    if (!scan_next(scan, &node))
        return false;
    if (UNLIKELY(node.child_count != record->child_count)) {
        error_from_status(error, RELOAD_ERROR_FILE_CHANGED);
        return false;
    }
    return scan_enter(scan, &node);
}

/*
 * A job that hands the window's bytes to a callback takes the window for that time. Should the
 * callback load something, the document makes itself another.
 */
static inline struct window borrow_window(struct document *document)
{
    struct window window = document->window;
    atomic_fetch_add_explicit(&document->callers, 1, memory_order_relaxed);
    if (window.input)
        document->window = window_over_input(window.input, window.memory, window.largest_read);
    return window;
}

static inline void return_window(struct document *document, const struct window *window)
{
    if (window->input) {
        window_free(&document->window);
        document->window = *window;
    }
    atomic_fetch_sub_explicit(&document->callers, 1, memory_order_relaxed);
}

#endif
