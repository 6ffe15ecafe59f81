/* Finding one child among very many. */
#define RELOAD_INLINE
#include "edit.h"

#define LISTS "siblings siblings-1m siblings-10m"

static uint64_t value_of(ReloadNode node)
{
    return (uint64_t)Reload_GetInteger(node);
}

static uint64_t by_name(struct bench_trial *trial)
{
    ReloadNode root = Reload_DocumentRoot(trial->doc);
    uint64_t sum = 0;
    for (size_t i = 0; i < LOOKUPS; i++)
        sum += value_of(Reload_GetChildByName(root, "last"));
    return sum;
}

static uint64_t by_index(struct bench_trial *trial)
{
    ReloadNode root = Reload_DocumentRoot(trial->doc);
    uint64_t sum = 0;
    for (size_t i = 0; i < LOOKUPS; i++)
        sum += value_of(Reload_NamedChildByIndex(root, "item", lookup_target(trial, i)));
    return sum;
}

static uint64_t by_key(struct bench_trial *trial)
{
    ReloadNode root = Reload_DocumentRoot(trial->doc);
    uint64_t sum = 0;
    for (size_t i = 0; i < LOOKUPS; i++)
        sum += value_of(Reload_GetChildByContent(root, (int64_t)lookup_target(trial, i), "item"));
    return sum;
}

static uint64_t load_and_look_up(struct bench_trial *trial)
{
    struct bench_trial own = *trial;
    bench_load_document(&own);
    uint64_t sum = by_key(&own);
    Reload_FreeDocument(own.doc);
    return sum;
}

static uint64_t load_only(struct bench_trial *trial)
{
    return Reload_FreeDocument(bench_load(trial->path));
}

BENCH_WORKLOADS({"lookup-name", "Find the last child by its name, 1,000 times.", .inputs = LISTS},
                {"lookup-index", "Find 1,000 children by their index among those of one name.",
                 .inputs = LISTS},
                {"lookup-key", "Find 1,000 children by their name and integer value.",
                 .inputs = LISTS},
                {"lookup-first",
                 "Load, find 1,000 children by value, and free: this includes the index.",
                 .inputs = LISTS, .per_node = true})

BENCH_CASES({"lookup-name", "libreload", BENCH_OURS, by_name, .prepare = bench_load_document},
            {"lookup-index", "libreload", BENCH_OURS, by_index, .prepare = bench_load_document},
            {"lookup-key", "libreload", BENCH_OURS, by_key, .prepare = bench_load_document},
            {"lookup-first", "libreload", BENCH_OURS, .run = load_and_look_up},
            {"lookup-first", "load", BENCH_FLOOR, .run = load_only})
