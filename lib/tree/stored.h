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

static ALWAYS_INLINE struct wire_children stored_children(const ReloadRecord *record)
{
    return (struct wire_children){record->children, record->end, record->child_count};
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
