#include "bind/match.h"

#include "base/error.h"
#include "query/access.h"
#include "tree/load.h"

#include <reload/path.h>

/* A bit for each binding. */
typedef uint64_t binding_set;

/* True for what stands for itself in a path. Anything else is left to the path's parser. */
static bool is_plain(char byte)
{
    return (byte >= 'a' && byte <= 'z') || byte == '_' || (byte >= '0' && byte <= '9') ||
           (byte >= 'A' && byte <= 'Z');
}

static NEVER_INLINE struct known_step read_step(const struct document *document, const char *path)
{
    const char *end = path;
    while (is_plain(*end) || (*end == '/' && end > path && is_plain(end[1])))
        end++;
    size_t length = *end || end - path > UINT16_MAX ? 0 : strcspn(path, "/");
    return (struct known_step){path, names_find(&document->names, path, length), (uint16_t)length};
}

static ALWAYS_INLINE struct known_step step_at(struct matcher *matcher, const char *path)
{
    struct known_step *known = &matcher->known[(uintptr_t)path % COUNT_OF(matcher->known)];
    if (UNLIKELY(known->path != path))
        *known = read_step(matcher->document, path);
    return *known;
}

struct search {
    struct matcher *matcher;
    const ReloadBinding *bindings;
    uint32_t *found;
    binding_set waiting;
};

/*
 * One pass over the children of `parent`, to which the first `depth` bytes of each path in `set`
 * have led. A binding that finds its node is no longer waiting.
 */
static ReloadStatus match_level(struct search *search, uint32_t parent, size_t depth,
                                binding_set set)
{
    struct document *document = search->matcher->document;
    ReloadStatus status = ensure_children(document, parent);
    struct known_step steps[MATCH_CAPACITY];
    uint64_t some_names = 0; /* passes over most children that no path wants */
    for (binding_set rest = set; rest; rest &= rest - 1) {
        int i = __builtin_ctzll(rest);
        steps[i] = step_at(search->matcher, search->bindings[i].path + depth);
        some_names |= (uint64_t)1 << steps[i].name % 64;
    }
    for (uint32_t child = record_at(document, parent)->children;
         child && set && status == RELOAD_OK; child = next_sibling(document, child)) {
        uint16_t name = record_at(document, child)->name;
        binding_set deeper = 0;
        size_t length = 0;
        for (binding_set rest = some_names >> name % 64 & 1 ? set : 0; rest; rest &= rest - 1) {
            int i = __builtin_ctzll(rest);
            if (steps[i].name != name)
                continue;
            length = steps[i].length;
            if (steps[i].path[length]) {
                deeper |= rest & -rest;
            } else {
                search->found[i] = child;
                search->waiting &= ~(rest & -rest);
            }
        }
        if (deeper && record_at(document, child)->child_count)
            status = match_level(search, child, depth + length + 1, deeper);
        set &= search->waiting;
    }
    return status;
}

/* For a path that is more than plain names, and may itself be at fault. */
static NEVER_INLINE ReloadStatus follow_path(const ReloadBinding *binding, ReloadNode parent,
                                             uint32_t *found, ReloadError *error)
{
    ReloadNode node =
        strcmp(binding->path, "/") == 0 ? parent : Reload_NodeByPath(parent, binding->path);
    ReloadStatus status = Reload_NodeStatus(node);
    if (status == RELOAD_OK)
        *found = index_of(node);
    if (!is_failure(status))
        return RELOAD_OK;
    if (status != RELOAD_ERROR_SYNTAX && status != RELOAD_ERROR_ENCODING)
        return describe_failure(parent, status, error);
    Reload_FreePath(Reload_ParsePath(binding->path, nullptr, error));
    error_add_place(error, binding->name, nullptr);
    return status;
}

ReloadStatus match_bindings(struct matcher *matcher, const ReloadBinding *bindings, size_t count,
                            uint32_t parent, uint32_t found[], ReloadError *error)
{
    struct document *document = matcher->document;
    struct search search = {matcher, bindings, found, 0};
    ReloadStatus status = RELOAD_OK;
    for (size_t i = 0; i < count && status == RELOAD_OK; i++) {
        found[i] = 0;
        if (parent && step_at(matcher, bindings[i].path).length)
            search.waiting |= (binding_set)1 << i;
        else if (parent)
            status = follow_path(&bindings[i], node_at(document, parent), &found[i], error);
    }
    if (status != RELOAD_OK || !search.waiting || !record_at(document, parent)->child_count)
        return status;
    status = match_level(&search, parent, 0, search.waiting);
    return status == RELOAD_OK ? status
                               : describe_failure(node_at(document, parent), status, error);
}
