#include "reloadtool/changes.h"
#include "reloadtool/merge.h"
#include "reloadtool/select.h"

struct document_merge {
    struct merge *merge;
    const char *label;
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
    switch (conflict->kind) {
    case RELOAD_CONFLICT_VALUE:
        append_sides(line, conflict, append_node_value);
        break;
    case RELOAD_CONFLICT_OURS_REMOVED:
        append_text(line, "removed in ours, changed in theirs; kept");
        break;
    case RELOAD_CONFLICT_THEIRS_REMOVED:
        append_text(line, "changed in ours, removed in theirs; kept");
        break;
    case RELOAD_CONFLICT_ORDER:
        append_text(line, "children reordered on both sides; our order kept");
        break;
    case RELOAD_CONFLICT_NAME:
        append_text(line, "renamed on both sides: ");
        append_sides(line, conflict, append_node_name);
        break;
    }
    append_text(line, "\n");
}

/* The winner is passed as "ours", which has its way in all but this. */
static void settle_conflict(void *context, const ReloadConflict *conflict)
{
    (void)context;
    if (conflict->kind == RELOAD_CONFLICT_OURS_REMOVED)
        Reload_FreeNode(conflict->merged);
}

ReloadStatus merge_documents(struct merge *merge, const char *label,
                             const ReloadDoc documents[SIDE_COUNT], ReloadError *error)
{
    struct document_merge job = {merge, label};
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
    status = Reload_SetRootNode(documents[OURS], merged);
    return status == RELOAD_OK ? status : explain_status(merged, status, error);
}
