/* libreload, through its public headers and the shared library, with inline accessors. */
#define RELOAD_INLINE
#include "sum.h"

#include <stdlib.h>

static bool has_root(const struct library_file *file)
{
    ReloadDoc doc = bench_open(file->path);
    bool found = Reload_IsNode(Reload_DocumentRoot(doc));
    Reload_FreeDocument(doc);
    return found;
}

static void *load(const struct library_file *file)
{
    ReloadDoc *doc = bench_allocate(sizeof *doc);
    *doc = bench_load(file->path);
    return doc;
}

static uint64_t sum_tree(void *doc)
{
    return sum_branch(Reload_DocumentRoot(*(ReloadDoc *)doc));
}

static void unload(void *doc)
{
    Reload_FreeDocument(*(ReloadDoc *)doc);
    free(doc);
}

static void serialize(void *doc, const ReloadWriter *writer)
{
    ReloadError error;
    void *bytes;
    size_t size;
    bench_require(Reload_SaveDocumentToMemory(*(ReloadDoc *)doc, &bytes, &size, nullptr, &error),
                  &error);
    writer->write(writer->context, bytes, size);
    Reload_FreeBytes(bytes);
}

static void save(void *doc, const char *path)
{
    ReloadError error;
    ReloadSaveOptions options = {.no_sync = true};
    bench_require(Reload_SaveDocument(*(ReloadDoc *)doc, path, &options, &error), &error);
}

const struct library libreload_inlined = {
    "libreload",
    BENCH_OURS,
    .has_root = has_root,
    .sum_record = sum_lazy_record,
    .sum_file = sum_lazy_file,
    .load = load,
    .sum_tree = sum_tree,
    .unload = unload,
    .serialize = serialize,
    .save = save,
};

static ReloadVisitAction add_entry(void *context, const ReloadEntry *entry)
{
    uint64_t *sum = context;
    if (entry->value.type == RELOAD_INTEGER)
        *sum += (uint64_t)entry->value.integer;
    else if (entry->value.type == RELOAD_STRING)
        *sum += entry->value.size;
    return RELOAD_VISIT_CONTINUE;
}

static uint64_t visit_file(const struct library_file *file)
{
    ReloadDoc doc = bench_open(file->path);
    ReloadVisitor visitor = {.enter = add_entry, .skip_strings = true};
    uint64_t sum = 0;
    Reload_Visit(Reload_DocumentRoot(doc), &visitor, &sum);
    check_and_free(doc);
    return sum;
}

const struct library libreload_visiting = {"Reload_Visit", BENCH_OURS, .sum_file = visit_file};
