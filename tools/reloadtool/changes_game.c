#include "reloadtool/changes.h"
#include "reloadtool/versions.h"

#include <inttypes.h>

struct comparison {
    const ReloadDiffOptions *options;
    struct blob label; /* of the lump in hand */
    bool differs;
};

static ReloadStatus diff_document_lumps(struct comparison *comparison, const struct lump *before,
                                        const struct lump *after, ReloadError *error)
{
    ReloadDoc old = {}, new = {};
    ReloadStatus status = lump_load(before, &old, error);
    if (status == RELOAD_OK)
        status = lump_load(after, &new, error);
    if (status == RELOAD_OK)
        status = print_document_changes(comparison->label.data, Reload_DocumentRoot(old),
                                        Reload_DocumentRoot(new), comparison->options,
                                        &comparison->differs, error);
    Reload_FreeDocument(old);
    Reload_FreeDocument(new);
    return status;
}

static void print_lump_change(const char *label, const struct lump *before,
                              const struct lump *after)
{
    print_escaped(stdout, label);
    if (!before->exists)
        printf(": added, %" PRIu64 " bytes\n", after->size);
    else if (!after->exists)
        printf(": removed, %" PRIu64 " bytes\n", before->size);
    else if (before->size == after->size)
        printf(": differs, %" PRIu64 " bytes\n", after->size);
    else
        printf(": differs, %" PRIu64 " -> %" PRIu64 " bytes\n", before->size, after->size);
}

static ReloadStatus diff_lumps(struct comparison *comparison, const struct lump *before,
                               const struct lump *after, ReloadError *error)
{
    bool equal, are_documents;
    ReloadStatus status = lumps_equal(before, after, &equal, error);
    if (status != RELOAD_OK || equal)
        return status;
    status = lump_is_document(before, &are_documents, error);
    if (status == RELOAD_OK && are_documents)
        status = lump_is_document(after, &are_documents, error);
    if (status != RELOAD_OK)
        return status;
    if (are_documents)
        return diff_document_lumps(comparison, before, after, error);
    comparison->differs = true;
    print_lump_change(comparison->label.data, before, after);
    return RELOAD_OK;
}

bool print_game_changes(const char *label, ReloadArchive before, ReloadArchive after,
                        const ReloadDiffOptions *options, bool *differs)
{
    struct comparison comparison = {.options = options};
    struct lump_pairs pairs = {.first_game = before, .second_game = after};
    bool is_complete = true;
    while (next_lump_pair(&pairs)) {
        truncate_to(&comparison.label, 0);
        if (label)
            append_format(&comparison.label, "%s/", label);
        append_text(&comparison.label, name_in_folder(pairs.first.name).text);
        ReloadError error;
        ReloadStatus status = diff_lumps(&comparison, &pairs.first, &pairs.second, &error);
        is_complete &= report_status(status, &error) == EXIT_SUCCESS;
    }
    free(comparison.label.data);
    *differs |= comparison.differs;
    return is_complete;
}
