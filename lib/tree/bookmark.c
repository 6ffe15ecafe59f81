#include "tree/bookmark.h"

#include "tree/child_index.h"
#include "tree/records.h"

static bool is_counted(const struct document *document, uint32_t child, uint16_t name)
{
    return child && (name == ANY_NAME || record_at(document, child)->name == name);
}

struct bookmark bookmark_move(const struct document *document, struct bookmark bookmark,
                              uint16_t name, uint32_t position)
{
    bool forward = position > bookmark.position;
    uint32_t left = forward ? position - bookmark.position : bookmark.position - position;
    uint32_t child = is_counted(document, bookmark.child, name) ? bookmark.child : 0;
    for (uint32_t steps = 0; child && left && steps + left <= NEIGHBOURHOOD; steps++) {
        child = forward ? next_sibling(document, child) : previous_sibling(document, child);
        left -= is_counted(document, child, name);
    }
    return (struct bookmark){left ? 0 : child, position};
}

struct bookmark bookmark_follow(const struct document *document, struct bookmark bookmark,
                                uint16_t name, uint32_t child, bool arrived)
{
    if (child == bookmark.child) {
        uint32_t heir = bookmark_move(document, bookmark, name, bookmark.position + 1).child;
        return heir ? (struct bookmark){heir, bookmark.position}
                    : bookmark_move(document, bookmark, name, bookmark.position - 1);
    }
    uint32_t before = child;
    uint32_t after = child;
    for (int steps = 0; steps < NEIGHBOURHOOD; steps++) {
        before = previous_sibling(document, before);
        after = next_sibling(document, after);
        if (!after || before == bookmark.child)
            return bookmark;
        if (!before || after == bookmark.child)
            return (struct bookmark){bookmark.child,
                                     arrived ? bookmark.position + 1 : bookmark.position - 1};
    }
    return (struct bookmark){};
}
