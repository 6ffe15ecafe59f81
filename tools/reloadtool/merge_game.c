#include "reloadtool/changes.h"
#include "reloadtool/merge.h"
#include "reloadtool/versions.h"

#include "common/common.h"

/* What the merged game has under one name. */
struct outcome {
    const char *name;
    enum side side;   /* whose lump is taken as it is, or left out if that side lacks it, */
    struct lump lump; /* and that lump; */
    ReloadDoc merged; /* unless this is a document */
};

static ReloadStatus are_documents(const struct lump lumps[SIDE_COUNT], bool *all,
                                  ReloadError *error)
{
    *all = true;
    ReloadStatus status = RELOAD_OK;
    for (enum side side = OURS; status == RELOAD_OK && *all && side < SIDE_COUNT; side++) {
        if (side != BASE || lumps[BASE].size > 0)
            status = lump_is_document(&lumps[side], all, error);
    }
    return status;
}

static ReloadStatus merge_document_lumps(struct merge *merge, const struct lump lumps[SIDE_COUNT],
                                         struct outcome *outcome, ReloadError *error)
{
    ReloadDoc documents[SIDE_COUNT] = {};
    ReloadStatus status = RELOAD_OK;
    for (enum side side = OURS; status == RELOAD_OK && side < SIDE_COUNT; side++) {
        if (lumps[side].size > 0)
            status = lump_load(&lumps[side], &documents[side], error);
    }
    if (status == RELOAD_OK)
        status = merge_documents(merge, name_in_folder(outcome->name).text, documents, error);
    outcome->merged = documents[OURS];
    Reload_FreeDocument(documents[THEIRS]);
    Reload_FreeDocument(documents[BASE]);
    return status;
}

static enum side decide_conflict(struct merge *merge, const struct lump lumps[SIDE_COUNT])
{
    if (merge->settles)
        return merge->winner;
    const char *cause = "changed on both sides, and not a RELOAD document; ours kept";
    if (!lumps[OURS].exists)
        cause = "removed in ours, changed in theirs; kept";
    else if (!lumps[THEIRS].exists)
        cause = "changed in ours, removed in theirs; kept";
    append_text(&merge->conflicts, "conflict: ");
    append_label(&merge->conflicts, name_in_folder(lumps[OURS].name).text);
    append_format(&merge->conflicts, "%s\n", cause);
    return lumps[OURS].exists ? OURS : THEIRS;
}

static ReloadStatus merge_lumps(struct merge *merge, const struct lump lumps[SIDE_COUNT],
                                struct outcome *outcome, ReloadError *error)
{
    bool equal;
    outcome->side = OURS;
    ReloadStatus status = lumps_equal(&lumps[OURS], &lumps[THEIRS], &equal, error);
    if (status == RELOAD_OK && !equal)
        status = lumps_equal(&lumps[BASE], &lumps[THEIRS], &equal, error);
    if (status != RELOAD_OK || equal)
        return status;

    status = lumps_equal(&lumps[BASE], &lumps[OURS], &equal, error);
    if (status != RELOAD_OK || equal) {
        outcome->side = THEIRS;
        return status;
    }

    bool can_merge;
    status = are_documents(lumps, &can_merge, error);
    if (status == RELOAD_OK && can_merge)
        return merge_document_lumps(merge, lumps, outcome, error);
    outcome->side = decide_conflict(merge, lumps);
    return status;
}

struct outcomes {
    const struct outcome *items;
    size_t count;
};

static ReloadStatus write_document_lump(ReloadDoc document, const char *name,
                                        const ReloadWriter *writer, ReloadError *error)
{
    void *bytes = nullptr;
    size_t size = 0;
    ReloadStatus status = Reload_SaveDocumentToMemory(document, &bytes, &size, nullptr, error);
    if (status == RELOAD_OK)
        status = Reload_WriteLumpHeader(writer, name, size, error);
    if (status == RELOAD_OK)
        status = writer->write(writer->context, bytes, size);
    Reload_FreeBytes(bytes);
    return status;
}

static ReloadStatus write_archive(void *context, const ReloadWriter *writer, ReloadError *error)
{
    const struct outcomes *outcomes = context;
    ReloadStatus status = RELOAD_OK;
    for (size_t i = 0; status == RELOAD_OK && i < outcomes->count; i++) {
        const struct outcome *outcome = &outcomes->items[i];
        struct lump_name name = name_in_archive(outcome->name);
        if (Reload_IsDocument(outcome->merged))
            status = write_document_lump(outcome->merged, name.text, writer, error);
        else if (outcome->lump.exists)
            status = lump_write(&outcome->lump, name.text, writer, error);
    }
    return status;
}

/* Free `change->bytes`, also after a failure. */
static ReloadStatus lump_as_change(const struct lump *lump, const char *name,
                                   ReloadLumpChange *change, ReloadError *error)
{
    struct blob bytes = {};
    const ReloadWriter writer = writer_to(&bytes);
    reserve(&bytes, (size_t)lump->size);
    ReloadStatus status = Reload_CopyLump(lump->game, lump->index, &writer, error);
    *change = (ReloadLumpChange){
        .name = name, .action = RELOAD_LUMP_SAVE_BYTES, .bytes = bytes.data, .size = bytes.size};
    return status;
}

static ReloadStatus change_game(const char *game, const struct outcomes *outcomes,
                                ReloadError *error)
{
    ReloadLumpChange *changes = or_exit(calloc(outcomes->count + 1, sizeof *changes));
    size_t count = 0;
    ReloadStatus status = RELOAD_OK;
    for (size_t i = 0; status == RELOAD_OK && i < outcomes->count; i++) {
        const struct outcome *outcome = &outcomes->items[i];
        if (Reload_IsDocument(outcome->merged))
            changes[count++] = (ReloadLumpChange){outcome->name, .document = outcome->merged};
        else if (outcome->side == THEIRS && outcome->lump.exists)
            status = lump_as_change(&outcome->lump, outcome->name, &changes[count++], error);
        else if (outcome->side == THEIRS)
            changes[count++] = (ReloadLumpChange){outcome->name, .action = RELOAD_LUMP_REMOVE};
    }
    if (status == RELOAD_OK && count > 0)
        status = output_lumps(game, changes, count, nullptr, error);
    for (size_t i = 0; i < count; i++)
        free((void *)changes[i].bytes);
    free(changes);
    return status;
}

ReloadStatus merge_games(struct merge *merge, const ReloadArchive games[SIDE_COUNT],
                         const char *output, bool in_place, ReloadError *error)
{
    struct blob decided = {};
    struct lump_pairs pairs = {.first_game = games[OURS], .second_game = games[THEIRS]};
    ReloadStatus status = RELOAD_OK;
    while (status == RELOAD_OK && next_lump_pair(&pairs)) {
        struct outcome outcome = {.name = pairs.first.name};
        const struct lump lumps[SIDE_COUNT] = {pairs.first, pairs.second,
                                               lump_named(games[BASE], outcome.name)};
        status = merge_lumps(merge, lumps, &outcome, error);
        outcome.lump = lumps[outcome.side];
        append(&decided, &outcome, sizeof outcome);
    }

    struct outcomes outcomes = {(const struct outcome *)decided.data,
                                decided.size / sizeof(struct outcome)};
    if (status == RELOAD_OK)
        status = in_place ? change_game(output, &outcomes, error)
                          : output_binary(output, write_archive, &outcomes, nullptr, error);
    for (size_t i = 0; i < outcomes.count; i++)
        Reload_FreeDocument(outcomes.items[i].merged);
    free(decided.data);
    return status;
}
