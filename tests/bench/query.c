/* Selecting by path, comparing, diffing and merging, on loaded trees. */
#define RELOAD_INLINE
#include "edit.h"

#include <stdlib.h>

#define TREES "heroes median text-1mb deep-1mb siblings text-50mb untuned"

enum { PATH_CAPACITY = 1 << 16, EDITS = 10 };

struct query {
    ReloadNode ours, theirs; /* copies of the input */
    ReloadPath *parsed;
    char path[PATH_CAPACITY];
};

static ReloadNode root_of(const struct bench_trial *trial)
{
    return Reload_DocumentRoot(trial->doc);
}

static struct query *prepare(struct bench_trial *trial)
{
    bench_load_document(trial);
    return trial->state = bench_allocate(sizeof(struct query));
}

static void release(struct bench_trial *trial)
{
    struct query *query = trial->state;
    Reload_FreeDocument(Reload_GetDocument(query->ours));
    Reload_FreeDocument(Reload_GetDocument(query->theirs));
    Reload_FreePath(query->parsed);
    free(query);
}

static void prepare_path_to_first_leaf(struct bench_trial *trial)
{
    struct query *query = prepare(trial);
    char *path = query->path;
    size_t size = 0;
    ReloadNode node = Reload_GetFirstChild(root_of(trial));
    for (; Reload_IsNode(node) && size < PATH_CAPACITY; node = Reload_GetFirstChild(node))
        size += (size_t)snprintf(path + size, PATH_CAPACITY - size, "/%s", Reload_NodeName(node));
    query->parsed = Reload_ParsePath(path, nullptr, nullptr);
}

static uint64_t follow_path(struct bench_trial *trial)
{
    const struct query *query = trial->state;
    uint64_t found = 0;
    for (size_t i = 0; i < LOOKUPS; i++)
        found += Reload_IsNode(Reload_NodeByPath(root_of(trial), query->path));
    return found;
}

static uint64_t follow_parsed_path(struct bench_trial *trial)
{
    const struct query *query = trial->state;
    uint64_t found = 0;
    for (size_t i = 0; i < LOOKUPS; i++)
        found += Reload_IsNode(Reload_NodeByParsedPath(root_of(trial), query->parsed));
    return found;
}

static void prepare_name_of_last_leaf(struct bench_trial *trial)
{
    char *path = prepare(trial)->path;
    ReloadNode node = root_of(trial);
    while (Reload_NumChildren(node))
        node = Reload_GetLastChild(node);
    (void)snprintf(path, PATH_CAPACITY, "**/\"%s\"", Reload_NodeName(node));
}

static bool count_match(void *context, ReloadNode)
{
    ++*(uint64_t *)context;
    return true;
}

static uint64_t select_name(struct bench_trial *trial)
{
    const struct query *query = trial->state;
    uint64_t count = 0;
    bench_require(Reload_Select(root_of(trial), query->path, count_match, &count, nullptr),
                  nullptr);
    return count;
}

static void prepare_copies(struct bench_trial *trial)
{
    struct query *query = prepare(trial);
    query->ours = Reload_DocumentRoot(bench_load(trial->path));
    query->theirs = Reload_DocumentRoot(bench_load(trial->path));
}

static uint64_t compare(struct bench_trial *trial)
{
    const struct query *query = trial->state;
    bool equal = false;
    bench_require(Reload_CompareNodes(root_of(trial), query->ours, nullptr, &equal, nullptr),
                  nullptr);
    return equal;
}

static void prepare_edits(struct bench_trial *trial)
{
    prepare_copies(trial);
    const struct query *query = trial->state;
    for (size_t i = 0; i < 2 * EDITS; i++) {
        ReloadNode node = i % 2 ? query->theirs : query->ours;
        while (Reload_NumChildren(node))
            node = Reload_ChildByIndex(node, Reload_NumChildren(node) * i / (2 * EDITS));
        Reload_AppendChildNode(node, i % 2 ? "theirs" : "ours", Reload_Null());
    }
}

static bool count_change(void *context, const ReloadChange *change)
{
    return count_match(context, change->after);
}

static uint64_t diff(struct bench_trial *trial)
{
    const struct query *query = trial->state;
    uint64_t count = 0;
    bench_require(
        Reload_DiffNodes(root_of(trial), query->ours, nullptr, count_change, &count, nullptr),
        nullptr);
    return count;
}

static uint64_t merge(struct bench_trial *trial)
{
    const struct query *query = trial->state;
    ReloadDoc doc = Reload_CreateDocument(nullptr, nullptr);
    ReloadNode merged;
    Reload_MergeNodes(root_of(trial), query->ours, query->theirs, nullptr, doc, &merged, nullptr);
    bench_require(Reload_NodeStatus(merged), nullptr);
    return Reload_FreeDocument(doc);
}

static uint64_t compare_and_clone(struct bench_trial *trial)
{
    ReloadDoc doc = Reload_CreateDocument(nullptr, nullptr);
    bench_require(Reload_NodeStatus(Reload_CloneNodeTree(root_of(trial), doc)), nullptr);
    return compare(trial) + compare(trial) + Reload_FreeDocument(doc);
}

BENCH_WORKLOADS({"path", "Follow the names down to the first leaf, 1,000 times.",
                 .inputs = "heroes median text-1mb deep-1mb siblings"},
                {"select", "Find every node of one name, at any depth.", .inputs = TREES},
                {"compare", "Compare two equal trees.", .inputs = TREES},
                {"diff", "List ten scattered changes. The floor compares two equal trees.",
                 .inputs = TREES},
                {"merge", "Merge ten changes from each side. The floor compares twice and clones.",
                 .inputs = TREES})

#define CASE(workload, name, role, run, first)                                                     \
    {workload, name, role, run, .prepare = (first), .release = release}

BENCH_CASES(CASE("path", "libreload", BENCH_OURS, follow_path, prepare_path_to_first_leaf),
            CASE("path", "parsed once", BENCH_OURS, follow_parsed_path, prepare_path_to_first_leaf),
            CASE("select", "libreload", BENCH_OURS, select_name, prepare_name_of_last_leaf),
            CASE("compare", "libreload", BENCH_OURS, compare, prepare_copies),
            CASE("diff", "libreload", BENCH_OURS, diff, prepare_edits),
            CASE("diff", "compare", BENCH_FLOOR, compare, prepare_copies),
            CASE("merge", "libreload", BENCH_OURS, merge, prepare_edits),
            CASE("merge", "compare + clone", BENCH_FLOOR, compare_and_clone, prepare_copies))
