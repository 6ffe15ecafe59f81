/* Walks two trees along their matching, and reports where they part. */
#include "query/diff.h"

#include "base/error.h"
#include "query/access.h"
#include "query/match.h"

/* A node in both trees, or in one. */
struct pair {
    const struct item *before, *after;
    bool moved;
    bool under_lookalikes; /* below equal hashes of unequal branches, where checking again is waste
                            */
};

struct diff {
    struct matcher matcher;
    struct buffer pending; /* a stack of pairs */
    struct buffer path;
    ReloadChangeCallback callback;
    void *context;
    bool changed, stopped;
};

static void report(struct diff *diff, ReloadChangeKind kind, struct pair pair)
{
    diff->changed = true;
    if (diff->stopped || !diff->callback) {
        diff->stopped = true;
        return;
    }
    ReloadChange change = {kind, node_of(pair.before), node_of(pair.after), nullptr};
    ReloadNode top = diff->matcher.outlines[pair.after ? OURS : BASE].items->node;
    diff->path.size = 0;
    append_path_below(&diff->path, top, pair.after ? change.after : change.before);
    change.path = diff->path.bytes;
    diff->matcher.failed |= diff->path.failed;
    diff->stopped = diff->path.failed || !diff->callback(diff->context, &change);
}

static void push(struct diff *diff, struct pair pair)
{
    if ((pair.before && pair.before->ignored) || (pair.after && pair.after->ignored))
        return;
    if (!pair.moved && !pair.under_lookalikes && same_branch(pair.before, pair.after))
        return;
    buffer_append(&diff->pending, &pair, sizeof pair);
    diff->matcher.failed |= diff->pending.failed;
}

/* Pushes the old children that were removed, from the end of the list back to an anchor. */
static void push_removed(struct diff *diff, struct siblings *old)
{
    while (old->end > old->first && !(--old->end)->anchor) {
        if (!old->end->partner)
            push(diff, (struct pair){.before = old->end->item});
    }
}

/* Pushes the children last to first, so that they come off the stack in document order. */
static void push_children(struct diff *diff, struct pair parent)
{
    struct matcher *matcher = &diff->matcher;
    struct siblings lists[SIDES];
    if (!list_children(matcher, (const struct item *[SIDES]){parent.before, parent.after}, lists))
        return;
    struct siblings old = lists[BASE];
    struct siblings new = lists[OURS];
    for (size_t side = BASE; side <= OURS; side++) {
        for (struct sibling *sibling = lists[side].first; sibling < lists[side].end; sibling++)
            sibling->floating = sibling->item->ignored;
    }
    match_siblings(matcher, old, new);

    bool lookalikes = parent.under_lookalikes || parent.before->hash == parent.after->hash;
    while (new.end > new.first) {
        const struct sibling *sibling = --new.end;
        if (sibling->anchor)
            push_removed(diff, &old);
        bool moved = sibling->partner && !sibling->anchor && !matcher->rules.ignore_order;
        push(diff, (struct pair){sibling->partner ? sibling->partner->item : nullptr, sibling->item,
                                 moved, lookalikes});
    }
    push_removed(diff, &old);
}

static void compare_pair(struct diff *diff, struct pair pair)
{
    if (!pair.before || !pair.after) {
        report(diff, pair.after ? RELOAD_CHANGE_ADDED : RELOAD_CHANGE_REMOVED, pair);
        return;
    }
    ReloadNode before = pair.before->node;
    ReloadNode after = pair.after->node;
    if (pair.moved)
        report(diff, RELOAD_CHANGE_MOVED, pair);
    if (!same_name(before, after))
        report(diff, RELOAD_CHANGE_NAME, pair);
    if (!values_agree(loaded_value(before), loaded_value(after), diff->matcher.rules.loose))
        report(diff, RELOAD_CHANGE_VALUE, pair);
    if (!diff->stopped && (pair.before->size > 1 || pair.after->size > 1))
        push_children(diff, pair);
}

static ReloadStatus read_side(struct matcher *matcher, enum side side, ReloadNode top,
                              const ReloadDiffOptions *options, ReloadError *error)
{
    struct outline *outline = &matcher->outlines[side];
    ReloadStatus status = outline_read(outline, top, error);
    if (status == RELOAD_OK)
        status = outline_ignore(outline, options->ignore, options->ignore_count, error);
    if (status == RELOAD_OK)
        outline_hash(outline, &matcher->rules);
    return status;
}

ReloadStatus diff_nodes(ReloadNode before, ReloadNode after, const ReloadDiffOptions *options,
                        bool loose, ReloadChangeCallback callback, void *context, bool *equal,
                        ReloadError *error)
{
    struct diff diff = {.callback = callback, .context = context};
    struct matcher *matcher = &diff.matcher;
    matcher_start(matcher, before,
                  (ReloadCompareOptions){.loose = loose, .ignore_order = options->ignore_order});
    diff.pending.memory = diff.path.memory = &matcher->memory;

    ReloadStatus status = read_side(matcher, BASE, before, options, error);
    if (status == RELOAD_OK)
        status = read_side(matcher, OURS, after, options, error);
    if (status == RELOAD_OK) {
        struct pair pair = {.before = matcher->outlines[BASE].items,
                            .after = matcher->outlines[OURS].items};
        push(&diff, pair);
        while (!diff.stopped && !matcher->failed && pop_record(&diff.pending, &pair, sizeof pair))
            compare_pair(&diff, pair);
        if (matcher->failed)
            status = memory_failure(&matcher->memory, error);
    }
    if (status == RELOAD_OK && equal)
        *equal = !diff.changed;
    buffer_free(&diff.pending);
    buffer_free(&diff.path);
    matcher_free(matcher);
    return status;
}

ReloadStatus Reload_DiffNodes(ReloadNode before, ReloadNode after, const ReloadDiffOptions *options,
                              ReloadChangeCallback callback, void *context, ReloadError *error)
{
    if (!callback)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the callback is NULL");
    return diff_nodes(before, after, options ? options : &(ReloadDiffOptions){}, false, callback,
                      context, nullptr, error);
}
