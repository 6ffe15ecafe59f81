/* Builds the merged branch from the top down, and notes the conflicts on the way. */
#include <reload/merge.h>

#include "base/error.h"
#include "query/access.h"
#include "query/merge_plan.h"

#include <reload/edit.h>

/* A node of the result that still lacks children. */
struct open_node {
    ReloadNode node;
    size_t plan_size; /* that the plan has once they are all made */
};

/* The outermost open node that both sides added as a record, and the merge's state before it. */
struct new_record {
    struct versions versions;
    ReloadNode merged; /* no node if there is none */
    struct open_node parent;
    size_t ancestors_size, plan_size, conflicts_size;
};

struct merge {
    struct matcher matcher;
    const ReloadMergeOptions *options;
    ReloadDoc doc;
    ReloadNode top;
    struct open_node parent;
    struct new_record record;
    struct buffer ancestors; /* a stack of the open nodes above `parent` */
    struct buffer plan;      /* a stack of the versions of the nodes to make */
    struct buffer conflicts; /* without their paths, which depend on later siblings */
    struct buffer paths;     /* one after another */
};

static bool is_ignored(const struct versions *node)
{
    for (size_t side = 0; side < SIDES; side++) {
        if (node->of[side] && node->of[side]->ignored)
            return true;
    }
    return false;
}

static bool is_removed(const struct versions *node)
{
    return node->of[BASE] && !(node->of[OURS] && node->of[THEIRS]);
}

static void note_conflict_with(struct merge *merge, ReloadConflictKind kind,
                               const struct versions *node, ReloadNode merged,
                               ReloadNode replacement)
{
    if (is_ignored(node))
        return;
    ReloadConflict conflict = {.kind = kind,
                               .base = node_of(node->of[BASE]),
                               .ours = node_of(node->of[OURS]),
                               .theirs = node_of(node->of[THEIRS]),
                               .merged = merged,
                               .replacement = replacement};
    buffer_append(&merge->conflicts, &conflict, sizeof conflict);
    merge->matcher.failed |= merge->conflicts.failed;
}

static void note_conflict(struct merge *merge, ReloadConflictKind kind, const struct versions *node,
                          ReloadNode merged)
{
    note_conflict_with(merge, kind, node, merged, node_of(nullptr));
}

/* Makes a last child of `parent`, or else the top of the result. */
static ReloadNode make_node(struct merge *merge, ReloadNode parent, ReloadNode named,
                            ReloadNode valued)
{
    const char *name = Reload_NodeName(named);
    if (Reload_IsNode(merge->top))
        return Reload_AppendChildNode(parent, name, loaded_value(valued));
    merge->top = Reload_CreateNode(merge->doc, name);
    ReloadStatus status = Reload_SetContent(merge->top, loaded_value(valued));
    return status == RELOAD_OK ? merge->top : failed_node(status);
}

/* In place: a clone would be walked a second time when it is attached. */
static ReloadNode copy_branch(struct merge *merge, const struct item *top)
{
    ReloadNode copy = make_node(merge, merge->parent.node, top->node, top->node);
    ReloadNode latest = copy;
    for (const struct item *item = top + 1; item < top + top->size && Reload_IsNode(latest);
         item++) {
        for (unsigned depth = item[-1].depth; depth >= item->depth; depth--)
            latest = Reload_NodeParent(latest);
        latest = make_node(merge, latest, item->node, item->node);
    }
    return Reload_IsNode(latest) ? copy : latest;
}

static bool have_same_value(ReloadNode a, ReloadNode b)
{
    return same_value(loaded_value(a), loaded_value(b));
}

/*
 * The side whose name, or value, the result takes. Ours, with `*conflict` set, if both
 * changed it.
 */
static ReloadNode choose(const struct versions *node, bool (*same)(ReloadNode, ReloadNode),
                         bool *conflict)
{
    const struct item *base = node->of[BASE];
    ReloadNode ours = node->of[OURS]->node;
    ReloadNode theirs = node->of[THEIRS]->node;
    if (base && same(base->node, ours))
        return theirs;
    *conflict = !same(ours, theirs) && !(base && same(base->node, theirs));
    return ours;
}

/* Makes a node that both sides have changed, and plans its children. */
static ReloadNode combine(struct merge *merge, const struct versions *node)
{
    bool name_conflict = false;
    bool value_conflict = false;
    ReloadNode merged =
        make_node(merge, merge->parent.node, choose(node, same_name, &name_conflict),
                  choose(node, have_same_value, &value_conflict));
    if (name_conflict)
        note_conflict(merge, RELOAD_CONFLICT_NAME, node, merged);
    if (value_conflict)
        note_conflict(merge, RELOAD_CONFLICT_VALUE, node, merged);

    buffer_append(&merge->ancestors, &merge->parent, sizeof merge->parent);
    merge->matcher.failed |= merge->ancestors.failed;
    merge->parent = (struct open_node){merged, merge->plan.size};
    if (!plan_children(&merge->matcher, node, &merge->plan) && !merge->options->ignore_order)
        note_conflict(merge, RELOAD_CONFLICT_ORDER, node, merged);
    return merged;
}

/* Deals with a node that only one side has: an addition, or what the other side removed. */
static ReloadNode keep_or_drop(struct merge *merge, const struct versions *node)
{
    const struct item *base = node->of[BASE];
    const struct item *ours = node->of[OURS];
    const struct item *kept = ours ? ours : node->of[THEIRS];
    if (same_branch(base, kept) || (base && !ours && is_ignored(node)))
        return failed_node(RELOAD_NOT_FOUND);
    ReloadNode merged = copy_branch(merge, kept);
    if (base)
        note_conflict(merge, ours ? RELOAD_CONFLICT_THEIRS_REMOVED : RELOAD_CONFLICT_OURS_REMOVED,
                      node, merged);
    return merged;
}

/* Keeps both the branch that one side edited and the one that the other put in its place. */
static ReloadNode keep_both(struct merge *merge, struct versions node)
{
    ReloadNode ours = copy_branch(merge, node.of[OURS]);
    if (!Reload_IsNode(ours) || is_ignored(&node))
        return ours;
    ReloadNode theirs = copy_branch(merge, node.of[THEIRS]);
    node.of[node.replacer] = nullptr;
    if (node.replacer == OURS)
        note_conflict_with(merge, RELOAD_CONFLICT_OURS_REMOVED, &node, theirs, ours);
    else
        note_conflict_with(merge, RELOAD_CONFLICT_THEIRS_REMOVED, &node, ours, theirs);
    return theirs;
}

static bool have_same_children(const struct item *a, const struct item *b)
{
    if (a->size != b->size)
        return false;
    for (uint32_t i = 1; i < a->size; i += a[i].size) {
        if (!same_branch(a + i, b + i))
            return false;
    }
    return true;
}

/* An integer that was matched as a value may be a key, and then `edited` is of the old record. */
static bool may_be_rekeyed(const struct item *base, const struct item *changed,
                           const struct item *edited)
{
    return base && base->depth && Reload_NodeType(base->node) == RELOAD_INTEGER &&
           Reload_NodeType(changed->node) == RELOAD_INTEGER &&
           !have_same_value(base->node, changed->node) &&
           have_same_value(base->node, edited->node) && !have_same_children(changed, edited);
}

static ReloadNode keep_ours_whole(struct merge *merge, const struct versions *node)
{
    ReloadNode merged = copy_branch(merge, node->of[OURS]);
    note_conflict(merge, RELOAD_CONFLICT_BRANCH, node, merged);
    return merged;
}

/* True for a branch with a key or an `id`, which each side may have given to a different thing. */
static bool is_new_record(const struct versions *node)
{
    const struct item *ours = node->of[OURS];
    return !node->of[BASE] && ours->depth && ours->size > 1 &&
           (Reload_NodeType(ours->node) == RELOAD_INTEGER ||
            Reload_NodeType(Reload_GetChildByName(ours->node, "id")) == RELOAD_INTEGER);
}

static ReloadNode open_record(struct merge *merge, const struct versions *node)
{
    merge->record = (struct new_record){.versions = *node,
                                        .parent = merge->parent,
                                        .ancestors_size = merge->ancestors.size,
                                        .plan_size = merge->plan.size,
                                        .conflicts_size = merge->conflicts.size};
    return merge->record.merged = combine(merge, node);
}

/* A conflict within a new record shows that there are two, and a blend would be neither. */
static ReloadNode review_record(struct merge *merge, ReloadNode latest)
{
    struct new_record record = merge->record;
    bool conflicts = merge->conflicts.size > record.conflicts_size;
    if (!Reload_IsNode(record.merged) || (!conflicts && merge->plan.size > record.plan_size))
        return latest;
    merge->record = (struct new_record){};
    if (!conflicts)
        return latest;
    merge->parent = record.parent;
    merge->ancestors.size = record.ancestors_size;
    merge->plan.size = record.plan_size;
    merge->conflicts.size = record.conflicts_size;
    ReloadStatus status = Reload_FreeNode(record.merged);
    return status == RELOAD_OK ? keep_ours_whole(merge, &record.versions) : failed_node(status);
}

static ReloadNode merge_node(struct merge *merge, const struct versions *node)
{
    const struct item *const *of = node->of;
    if (!of[OURS] || !of[THEIRS])
        return keep_or_drop(merge, node);
    if (node->replacer != BASE)
        return keep_both(merge, *node);
    if ((node->doubtful && is_ignored(node)) || same_branch(of[OURS], of[THEIRS]) ||
        same_branch(of[BASE], of[THEIRS]))
        return copy_branch(merge, of[OURS]);
    if (same_branch(of[BASE], of[OURS]))
        return copy_branch(merge, of[THEIRS]);
    if (node->exclusive || may_be_rekeyed(of[BASE], of[OURS], of[THEIRS]) ||
        may_be_rekeyed(of[BASE], of[THEIRS], of[OURS]))
        return keep_ours_whole(merge, node);
    if (!Reload_IsNode(merge->record.merged) && is_new_record(node))
        return open_record(merge, node);
    return combine(merge, node);
}

static ReloadStatus build(struct merge *merge, ReloadError *error)
{
    struct matcher *matcher = &merge->matcher;
    struct versions node = {};
    for (size_t side = 0; side < SIDES; side++)
        node.of[side] = matcher->outlines[side].items;
    do {
        ReloadNode merged = merge_node(merge, &node);
        if (node.doubtful && !is_removed(&node))
            note_conflict(merge, RELOAD_CONFLICT_LOOKALIKE, &node, merged);
        if (Reload_IsNode(merged))
            merged = review_record(merge, merged);
        if (!Reload_IsNode(merged) && is_failure(Reload_NodeStatus(merged)))
            return error_from_status(error, Reload_NodeStatus(merged));
        if (matcher->failed)
            return memory_failure(&matcher->memory, error);
        while (merge->plan.size && merge->plan.size == merge->parent.plan_size)
            pop_record(&merge->ancestors, &merge->parent, sizeof merge->parent);
    } while (pop_record(&merge->plan, &node, sizeof node));
    return RELOAD_OK;
}

/* Writes every path first, so that nothing can fail once the program has seen the result. */
static ReloadStatus report_conflicts(struct merge *merge, ReloadError *error)
{
    ReloadConflict *conflicts = (void *)merge->conflicts.bytes;
    size_t count = merge->conflicts.size / sizeof *conflicts;
    size_t reported = merge->options->on_conflict ? count : 0;
    for (size_t i = 0; i < reported; i++)
        append_path_below(&merge->paths, merge->top, conflicts[i].merged);
    if (merge->paths.failed)
        return memory_failure(&merge->matcher.memory, error);

    const char *path = merge->paths.bytes;
    for (size_t i = 0; i < reported; i++, path += strlen(path) + 1) {
        conflicts[i].path = path;
        merge->options->on_conflict(merge->options->context, &conflicts[i]);
    }
    if (!count)
        return RELOAD_OK;
    return error_set(error, RELOAD_ERROR_CONFLICT, "the two sides conflict in %zu place%s", count,
                     count == 1 ? "" : "s");
}

static ReloadStatus build_and_report(struct merge *merge, ReloadError *error)
{
    struct document *document = document_of(merge->doc);
    if (!document)
        return error_from_status(error, handle_failure(merge->doc.opaque));
    struct traces traces = note_traces(document);
    ReloadStatus status = build(merge, error);
    document->edited = traces.edited; /* the result is no part of its tree yet */
    if (status == RELOAD_OK)
        status = report_conflicts(merge, error);
    if (status != RELOAD_OK && status != RELOAD_ERROR_CONFLICT)
        abandon_branch(merge->top, traces);
    return status;
}

static ReloadStatus read_sides(struct merge *merge, const ReloadNode tops[SIDES],
                               ReloadError *error)
{
    const ReloadMergeOptions *options = merge->options;
    ReloadStatus status = RELOAD_OK;
    size_t side = Reload_NodeStatus(tops[BASE]) == RELOAD_NOT_FOUND ? OURS : BASE;
    for (; side < SIDES && status == RELOAD_OK; side++) {
        struct outline *outline = &merge->matcher.outlines[side];
        status = outline_read(outline, tops[side], error);
        if (status == RELOAD_OK) {
            /* Hashed first: an edit in an ignored branch still has to arrive. */
            outline_hash(outline, &merge->matcher.rules);
            status = outline_ignore(outline, options->ignore, options->ignore_count, error);
        }
    }
    return status;
}

ReloadStatus Reload_MergeNodes(ReloadNode base, ReloadNode ours, ReloadNode theirs,
                               const ReloadMergeOptions *options, ReloadDoc doc, ReloadNode *merged,
                               ReloadError *error)
{
    if (!merged)
        return error_set(error, RELOAD_ERROR_ARGUMENT, "the place for the result is NULL");
    static const ReloadMergeOptions defaults;
    struct merge merge = {.options = options ? options : &defaults, .doc = doc};
    matcher_start(&merge.matcher, ours, (ReloadCompareOptions){});
    struct buffer *buffers[] = {&merge.ancestors, &merge.plan, &merge.conflicts, &merge.paths};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffers[i]->memory = &merge.matcher.memory;

    ReloadStatus status = read_sides(&merge, (ReloadNode[SIDES]){base, ours, theirs}, error);
    if (status == RELOAD_OK)
        status = build_and_report(&merge, error);
    bool built = status == RELOAD_OK || status == RELOAD_ERROR_CONFLICT;
    *merged = built ? merge.top : failed_node(status);

    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    matcher_free(&merge.matcher);
    return status;
}
