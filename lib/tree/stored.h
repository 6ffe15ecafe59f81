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
 * callback load something, the document makes itself another. The lock is for many threads visiting
 * a document that is fully loaded but still has its file.
 */
static inline struct window borrow_window(struct document *document)
{
    atomic_fetch_add_explicit(&document->callers, 1, memory_order_relaxed);
    if (!document->input.source)
        return document->window;
    os_lock(&document->lock);
    struct window window = document->window;
    document->window = window_over_input(window.input, window.memory, window.largest_read);
    os_unlock(&document->lock);
    return window;
}

static inline void return_window(struct document *document, const struct window *window)
{
    if (window->input) {
        os_lock(&document->lock);
        window_free(&document->window);
        document->window = *window;
        os_unlock(&document->lock);
    }
    atomic_fetch_sub_explicit(&document->callers, 1, memory_order_relaxed);
}

#endif
