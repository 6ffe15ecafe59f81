#include "reloadtool/changes.h"
#include "reloadtool/merge.h"
#include "reloadtool/select.h"

struct document_merge {
    struct merge *merge;
    const char *label;
    ReloadStatus status; /* of settling */
};

static void append_sides(struct blob *line, const ReloadConflict *conflict,
                         void (*append_side)(struct blob *, ReloadNode))
{
    if (Reload_IsNode(conflict->base)) {
        append_text(line, "base ");
        append_side(line, conflict->base);
        append_text(line, ", ");
    }
    append_text(line, "ours ");
    append_side(line, conflict->ours);
    append_text(line, ", theirs ");
    append_side(line, conflict->theirs);
}

static void list_conflict(void *context, const ReloadConflict *conflict)
{
    const struct document_merge *job = context;
    struct blob *line = &job->merge->conflicts;
    append_text(line, "conflict: ");
    append_label(line, job->label);
    append_format(line, "%s: ", conflict->path);
    bool is_replaced = Reload_IsNode(conflict->replacement);
    switch (conflict->kind) {
    case RELOAD_CONFLICT_VALUE:
        append_sides(line, conflict, append_node_value);
        break;
    case RELOAD_CONFLICT_OURS_REMOVED:
        append_text(line, is_replaced ? "replaced in ours, changed in theirs; both kept"
                                      : "removed in ours, changed in theirs; kept");
        break;
    case RELOAD_CONFLICT_THEIRS_REMOVED:
        append_text(line, is_replaced ? "changed in ours, replaced in theirs; both kept"
                                      : "changed in ours, removed in theirs; kept");
        break;
    case RELOAD_CONFLICT_ORDER:
        append_text(line, "children reordered on both sides; our order kept");
        break;
    case RELOAD_CONFLICT_NAME:
        append_text(line, "renamed on both sides: ");
        append_sides(line, conflict, append_node_name);
        break;
    case RELOAD_CONFLICT_LOOKALIKE:
        append_text(line,
                    "may be mixed up with a similar sibling; merged as the likeliest, so check it");
        break;
    case RELOAD_CONFLICT_BRANCH:
        append_text(line, "two versions that do not mix; ours kept: ");
        append_sides(line, conflict, append_branch);
        break;
    }
    append_text(line, "\n");
}

/* Puts the winner's version, if there is one, in the place of the merged node. */
static ReloadStatus restore_winner(const ReloadConflict *conflict)
{
    ReloadNode merged = conflict->merged;
    ReloadStatus status = RELOAD_OK;
    if (Reload_IsNode(conflict->ours))
        status = Reload_AddSiblingBefore(
            merged, Reload_CloneNodeTree(conflict->ours, Reload_GetDocument(merged)));
    return status == RELOAD_OK ? Reload_FreeNode(merged) : status;
}

/* The winner is passed as "ours", which has its way in the other kinds already. */
static void settle_conflict(void *context, const ReloadConflict *conflict)
{
    struct document_merge *job = context;
    bool is_open = conflict->kind == RELOAD_CONFLICT_OURS_REMOVED ||
                   conflict->kind == RELOAD_CONFLICT_LOOKALIKE;
    /* The node is gone if it lay within one that was settled before. */
    if (is_open && job->status == RELOAD_OK && Reload_IsNode(conflict->merged))
        job->status = restore_winner(conflict);
    if (conflict->kind == RELOAD_CONFLICT_THEIRS_REMOVED && job->status == RELOAD_OK &&
        Reload_IsNode(conflict->replacement))
        job->status = Reload_FreeNode(conflict->replacement);
}

ReloadStatus merge_documents(struct merge *merge, const char *label,
                             const ReloadDoc documents[SIDE_COUNT], ReloadError *error)
{
    struct document_merge job = {merge, label, RELOAD_OK};
    ReloadMergeOptions options = merge->options;
    options.on_conflict = merge->settles ? settle_conflict : list_conflict;
    options.context = &job;

    ReloadNode winner = Reload_DocumentRoot(documents[merge->winner]);
    ReloadNode other = Reload_DocumentRoot(documents[merge->winner == OURS ? THEIRS : OURS]);
    ReloadNode base = Reload_IsDocument(documents[BASE]) ? Reload_DocumentRoot(documents[BASE])
                                                         : Reload_NodeParent(winner); /* missing */
    ReloadNode merged;
    ReloadStatus status =
        Reload_MergeNodes(base, winner, other, &options, documents[OURS], &merged, error);
    if (status != RELOAD_OK && status != RELOAD_ERROR_CONFLICT)
        return status;
    status = job.status == RELOAD_OK ? Reload_SetRootNode(documents[OURS], merged) : job.status;
    return status == RELOAD_OK ? status : explain_status(merged, status, error);
}
