/*
 * Writing dumped branches back. They are built in a document of their own, so the target is not
 * touched until the whole text has been read and every path has been found.
 */
#include <reload/document.h>
#include <reload/edit.h>
#include <reload/node.h>
#include <reload/path.h>

#include "text/grammar.h"
#include "text/meaning.h"
#include "tree/document.h"

#include <inttypes.h>
#include <stdlib.h>

struct replacement {
    const struct branch *branch;
    size_t matches;
    ReloadNode old, fresh;
};

struct application {
    struct assembler assembler;
    ReloadDoc target;
    struct replacement *replacements;
    size_t count;
};

static bool note_match(void *context, ReloadNode match)
{
    struct replacement *replacement = context;
    replacement->old = match;
    return ++replacement->matches < 2;
}

static bool find_place(struct application *job, struct replacement *replacement)
{
    struct scanner *scanner = &job->assembler.scanner;
    const char *place = replacement->branch->place;
    const char *path = job->assembler.paths.bytes + replacement->branch->path;
    ReloadError cause;
    ReloadStatus status =
        Reload_Select(Reload_DocumentRoot(job->target), path, note_match, replacement, &cause);
    if (status != RELOAD_OK && status != RELOAD_NOT_FOUND)
        return scanner_halt(scanner, place, status, "%s", cause.message);
    if (replacement->matches == 1)
        return true;
    const char *target = Reload_DocumentName(job->target);
    return scanner_halt(scanner, place, RELOAD_ERROR_STRUCTURE, "%s has %s at %s",
                        *target ? target : "the document",
                        replacement->matches ? "several nodes" : "no node", path);
}

static int compare_old_nodes(const void *left, const void *right)
{
    uint32_t a = index_of(((const struct replacement *)left)->old);
    uint32_t b = index_of(((const struct replacement *)right)->old);
    return (a > b) - (a < b);
}

/* Another replacement of the same node, or of one above it. They must be sorted. */
static const struct replacement *find_cover(const struct application *job, size_t index)
{
    const struct replacement *all = job->replacements;
    if (index && Reload_SameNode(all[index - 1].old, all[index].old))
        return &all[index - 1];
    struct replacement above = {.old = Reload_NodeParent(all[index].old)};
    for (; Reload_IsNode(above.old); above.old = Reload_NodeParent(above.old)) {
        const struct replacement *cover =
            bsearch(&above, all, job->count, sizeof above, compare_old_nodes);
        if (cover)
            return cover;
    }
    return nullptr;
}

static bool find_places(struct application *job)
{
    struct scanner *scanner = &job->assembler.scanner;
    for (size_t i = 0; i < job->count; i++) {
        job->replacements[i].branch = &job->assembler.branches[i];
        if (!find_place(job, &job->replacements[i]))
            return false;
    }
    qsort(job->replacements, job->count, sizeof *job->replacements, compare_old_nodes);
    for (size_t i = 0; i < job->count; i++) {
        const struct replacement *cover = find_cover(job, i);
        if (cover)
            return scanner_halt(scanner, job->replacements[i].branch->place, RELOAD_ERROR_STRUCTURE,
                                "this branch overlaps the one on line %" PRIu32,
                                scanner_line(scanner, cover->branch->place));
    }
    return true;
}

static bool place_beside_old(struct application *job, struct replacement *replacement)
{
    ReloadNode fresh = Reload_CloneNodeTree(replacement->branch->node, job->target);
    replacement->fresh = fresh;
    ReloadStatus status = Reload_IsNode(Reload_NodeParent(replacement->old))
                              ? Reload_AddSiblingBefore(replacement->old, fresh)
                              : Reload_SetRootNode(job->target, fresh);
    return check_edit(&job->assembler, replacement->branch->place, status);
}

/* Both versions of each branch exist for a moment, so that either can be kept. */
static void replace_all(struct application *job)
{
    struct document *target = document_of(job->target);
    bool was_edited = target->edited;
    uint32_t name_count = target->names.count;
    bool placed = true;
    size_t tried = 0;
    while (placed && tried < job->count)
        placed = place_beside_old(job, &job->replacements[tried++]);
    for (size_t i = 0; i < tried; i++)
        Reload_FreeNode(placed ? job->replacements[i].old : job->replacements[i].fresh);
    if (!placed) {
        names_truncate(&target->names, name_count);
        target->edited = was_edited;
    }
}

static void apply_branches(struct application *job)
{
    struct memory *memory = &job->assembler.memory;
    job->count = job->assembler.branch_count;
    size_t size = job->count * sizeof *job->replacements;
    job->replacements = memory_allocate_zeroed(memory, size);
    if (!job->replacements)
        halt_for_memory(&job->assembler.scanner, job->assembler.scanner.start, memory);
    else if (find_places(job))
        replace_all(job);
    memory_free(memory, job->replacements, size);
}

ReloadStatus Reload_ApplyText(ReloadDoc doc, const char *text, size_t size,
                              const ReloadParseOptions *options, ReloadError *error)
{
    if (!Reload_IsDocument(doc))
        return Reload_DocumentStatus(doc, error);
    struct application job = {.target = doc};
    struct assembler *assembler = &job.assembler;
    assembler_start(assembler, GOAL_BRANCHES, text, size, options);
    assembler->doc = Reload_CreateDocument(assembler->options.document, error);
    if (!Reload_IsDocument(assembler->doc))
        return Reload_DocumentStatus(assembler->doc, nullptr);

    read_nodes(assembler);
    if (!scanner_failed(&assembler->scanner))
        apply_branches(&job);
    Reload_FreeDocument(assembler->doc);
    assembler_free(assembler);
    return scanner_finish(&assembler->scanner, assembler->options.name, error);
}
