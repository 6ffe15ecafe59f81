/* libreload's read loops. Each file that includes this gets them with its own RELOAD_INLINE. */
#ifndef BENCH_SUM_H
#define BENCH_SUM_H

#include "library.h"

static inline uint64_t sum_value(ReloadNode node)
{
    ReloadType type = Reload_NodeType(node);
    if (type == RELOAD_INTEGER)
        return (uint64_t)Reload_GetInteger(node);
    return type == RELOAD_STRING ? Reload_StringSize(node) : 0;
}

static inline uint64_t sum_children(ReloadNode parent)
{
    uint64_t sum = 0;
    ReloadNode node = Reload_GetFirstChild(parent);
    for (; Reload_IsNode(node); node = Reload_NextSibling(node)) {
        sum += sum_value(node);
        if (Reload_NumChildren(node))
            sum += sum_children(node);
    }
    return sum;
}

static inline uint64_t sum_branch(ReloadNode node)
{
    return sum_value(node) + sum_children(node);
}

static inline void check_and_free(ReloadDoc doc)
{
    ReloadError error;
    bench_require(Reload_DocumentStatus(doc, &error), &error);
    Reload_FreeDocument(doc);
}

static inline uint64_t sum_lazy_record(const struct library_file *file,
                                       const struct library_route *route)
{
    ReloadDoc doc = bench_open(file->path);
    ReloadNode node = Reload_DocumentRoot(doc);
    for (size_t i = 0; i < route->length; i++)
        node = Reload_ChildByIndex(node, route->steps[i].child);
    if (route->at_once)
        Reload_LoadBranch(node);
    uint64_t sum = sum_branch(node);
    check_and_free(doc);
    return sum;
}

static inline uint64_t sum_lazy_file(const struct library_file *file)
{
    ReloadDoc doc = bench_open(file->path);
    uint64_t sum = sum_branch(Reload_DocumentRoot(doc));
    check_and_free(doc);
    return sum;
}

#endif
