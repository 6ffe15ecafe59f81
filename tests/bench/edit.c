/* Changing trees, and using them afterwards. */
#define RELOAD_INLINE
#include "bench.h"

#define TREES                                                                                      \
    "heroes median text-1mb deep-1mb text-50mb siblings-1m siblings-10m names-3k names-30k "       \
    "nested-1mb"

static ReloadNode root_of(const struct bench_trial *trial)
{
    return Reload_DocumentRoot(trial->doc);
}

static uint64_t sum_document(struct bench_trial *trial)
{
    return bench_checksum(root_of(trial));
}

static void free_document(struct bench_trial *trial)
{
    Reload_FreeDocument(trial->doc);
}

static void load_again(struct bench_trial *trial)
{
    free_document(trial);
    bench_load_document(trial);
}

static uint64_t change_one_value(struct bench_trial *trial)
{
    ReloadError error;
    ReloadSaveOptions options = {.no_sync = true};
    ReloadDoc doc = bench_open(trial->path);
    ReloadNode root = Reload_DocumentRoot(doc);
    ReloadNode record = Reload_ChildByIndex(root, Reload_NumChildren(root) / 2);
    bench_require(Reload_SetInteger(record, INT32_MAX), nullptr);
    bench_require(Reload_SaveDocument(doc, trial->output, &options, &error), &error);
    return Reload_FreeDocument(doc);
}

static uint64_t append_children(struct bench_trial *trial)
{
    trial->doc = Reload_CreateDocument(nullptr, nullptr);
    ReloadNode root = Reload_CreateNode(trial->doc, "root");
    bench_require(Reload_SetRootNode(trial->doc, root), nullptr);
    for (int64_t i = 1; i < (int64_t)trial->input->nodes; i++)
        Reload_AppendChildNode(root, "item", Reload_Integer(i));
    return 0;
}

static void edit_children(ReloadNode parent)
{
    if (!Reload_NumChildren(Reload_GetLastChild(parent)))
        Reload_FreeNode(Reload_GetLastChild(parent));
    Reload_AppendChildNode(parent, "added", Reload_Integer(7));
    ReloadNode front = Reload_GetFirstChild(parent);
    for (ReloadNode node = front, next; Reload_IsNode(node); node = next) {
        next = Reload_NextSibling(node);
        if (Reload_NumChildren(node))
            edit_children(node);
        if (!Reload_SameNode(node, front))
            bench_require(Reload_AddSiblingBefore(front, node), nullptr);
        front = node;
    }
}

static uint64_t edit_everything(struct bench_trial *trial)
{
    edit_children(root_of(trial));
    return 0;
}

static void load_and_edit(struct bench_trial *trial)
{
    bench_load_document(trial);
    edit_everything(trial);
}

static uint64_t serialize_document(struct bench_trial *trial)
{
    uint64_t size = 0;
    ReloadWriter writer = bench_counting_writer(&size);
    bench_require(Reload_SaveDocumentToWriter(trial->doc, &writer, nullptr, nullptr), nullptr);
    return size;
}

static ReloadDoc clone_document(const struct bench_trial *trial)
{
    ReloadDoc copy = Reload_CreateDocument(nullptr, nullptr);
    bench_require(Reload_SetRootNode(copy, Reload_CloneNodeTree(root_of(trial), copy)), nullptr);
    return copy;
}

static uint64_t clone_and_free(struct bench_trial *trial)
{
    return Reload_FreeDocument(clone_document(trial));
}

static uint64_t sum_clone(struct bench_trial *trial)
{
    ReloadDoc copy = clone_document(trial);
    uint64_t sum = bench_checksum(Reload_DocumentRoot(copy));
    Reload_FreeDocument(copy);
    return sum;
}

BENCH_WORKLOADS(
    {"change", "Open lazily, change the middle record's value and save a new file, without fsync.",
     .inputs = "real 1mb 50mb 500mb untuned"},
    {"change-memory", "What that adds to the peak resident memory of a new process.",
     .inputs = "50mb 500mb", .measure = BENCH_PEAK_MEMORY, .cases_of = "change"},
    {"append", "Build a list of as many integers as the input has nodes.",
     .inputs = "siblings siblings-1m siblings-10m", .per_node = true},
    {"edit",
     "Under every parent of a loaded tree, free the last child if it is a leaf, append one, and "
     "reverse the order by moving each to the front.",
     .inputs = TREES, .per_node = true},
    {"walk-edited", "Add up a tree that has been edited like that.", .inputs = TREES,
     .per_node = true},
    {"serialize-edited", "Save such a tree to a writer that discards it.", .inputs = TREES,
     .per_node = true},
    {"clone", "Copy a loaded tree into a new document, and free that.", .inputs = TREES " enemies",
     .per_node = true})

BENCH_CASES({"change", "libreload", BENCH_OURS, change_one_value, .reset = bench_remove_output},
            {"append", "libreload", BENCH_OURS, append_children, .reset = free_document,
             .verify = sum_document},
            {"edit", "libreload", BENCH_OURS, edit_everything, .prepare = bench_load_document,
             .reset = load_again, .verify = sum_document},
            {"walk-edited", "libreload", BENCH_OURS, sum_document, .prepare = load_and_edit},
            {"walk-edited", "unedited", BENCH_FLOOR, sum_document, .prepare = bench_load_document},
            {"serialize-edited", "libreload", BENCH_OURS, serialize_document,
             .prepare = load_and_edit},
            {"serialize-edited", "unedited", BENCH_FLOOR, serialize_document,
             .prepare = bench_load_document},
            {"clone", "libreload", BENCH_OURS, clone_and_free, .prepare = bench_load_document,
             .verify = sum_clone})
