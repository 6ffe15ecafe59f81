#include "model/twin.h"

#include "support/require.h"

#include <reload/node.h>

struct twin *twin_new(struct forest *forest, const char *name, ReloadValue value)
{
    struct twin *twin = calloc(1, sizeof *twin);
    REQUIRE(twin && forest->count < MOST_TWINS);
    twin->name = name;
    twin_set(twin, value);
    forest->twins[forest->count++] = twin;
    return twin;
}

struct twin *twin_clone(struct forest *forest, const struct twin *twin)
{
    struct twin *clone = twin_new(forest, twin->name, twin->value);
    for (const struct twin *child = twin->first; child; child = child->next)
        twin_place(twin_clone(forest, child), clone, nullptr);
    return clone;
}

static void retire_handle(struct forest *forest, struct twin *twin)
{
    if (twin->handle.opaque.slot)
        forest->stale[forest->freed++ % (sizeof forest->stale / sizeof *forest->stale)] =
            twin->handle;
    twin->handle = (ReloadNode){{}};
}

void twin_free(struct forest *forest, struct twin *twin)
{
    for (struct twin *child = twin->first, *next; child; child = next) {
        next = child->next;
        twin_free(forest, child);
    }
    twin_place(twin, nullptr, nullptr);
    retire_handle(forest, twin);
    size_t index = 0;
    while (forest->twins[index] != twin)
        index++;
    forest->twins[index] = forest->twins[--forest->count];
    if (forest->root == twin)
        forest->root = nullptr;
    if (forest->focus == twin)
        forest->focus = nullptr;
    bytes_free(&twin->string);
    free(twin);
}

void twin_set(struct twin *twin, ReloadValue value)
{
    struct bytes string = {};
    if (value.type == RELOAD_STRING) {
        bytes_append(&string, value.string, value.size);
        value.string = string.data;
    }
    bytes_free(&twin->string);
    twin->string = string;
    twin->value = value;
}

static struct twin **link_to(struct twin *parent, const struct twin *child)
{
    struct twin **link = &parent->first;
    while (*link != child)
        link = &(*link)->next;
    return link;
}

void twin_place(struct twin *twin, struct twin *parent, struct twin *next)
{
    if (next == twin)
        return;
    if (twin->parent)
        *link_to(twin->parent, twin) = twin->next;
    if (parent)
        *link_to(parent, next) = twin;
    twin->parent = parent;
    twin->next = next;
}

struct twin *twin_find(const struct twin *parent, const char *name, const int64_t *key,
                       size_t index)
{
    for (struct twin *child = parent->first; child; child = child->next) {
        bool has_key =
            !key || (child->value.type == RELOAD_INTEGER && child->value.integer == *key);
        if (has_key && (!name || strcmp(child->name, name) == 0) && index-- == 0)
            return child;
    }
    return nullptr;
}

size_t twin_count(const struct twin *parent, const char *name)
{
    size_t count = 0;
    for (const struct twin *child = parent->first; child; child = child->next)
        count += !name || strcmp(child->name, name) == 0;
    return count;
}

size_t twin_depth(const struct twin *twin)
{
    return twin->parent ? 1 + twin_depth(twin->parent) : 0;
}

size_t twin_height(const struct twin *twin)
{
    size_t height = 0;
    for (const struct twin *child = twin->first; child; child = child->next) {
        size_t through_child = 1 + twin_height(child);
        height = through_child > height ? through_child : height;
    }
    return height;
}

bool twin_is_under(const struct twin *twin, const struct twin *ancestor)
{
    return twin && (twin == ancestor || twin_is_under(twin->parent, ancestor));
}

ReloadNode twin_handle(struct twin *twin)
{
    if (twin->handle.opaque.slot)
        return twin->handle;
    ReloadNode parent = twin_handle(twin->parent);
    ReloadNode node = Reload_GetFirstChild(parent);
    for (struct twin *child = twin->parent->first; child; child = child->next) {
        REQUIRE(!child->handle.opaque.slot || Reload_SameNode(child->handle, node));
        REQUIRE(Reload_SameNode(Reload_NodeParent(node), parent));
        child->handle = node;
        node = Reload_NextSibling(node);
        REQUIRE(Reload_SameNode(
            child->next ? Reload_PrevSibling(node) : Reload_GetLastChild(parent), child->handle));
    }
    REQUIRE(Reload_NodeStatus(node) == RELOAD_NOT_FOUND);
    return twin->handle;
}

static void add_to_tally(const struct twin *twin, struct tally *tally)
{
    tally_add(tally, twin->name, strlen(twin->name), twin->value, twin_count(twin, nullptr));
    for (const struct twin *child = twin->first; child; child = child->next)
        add_to_tally(child, tally);
}

struct tally twin_tally(const struct twin *twin)
{
    struct tally tally = {};
    add_to_tally(twin, &tally);
    return tally;
}

static bool is_left_out(const struct twin *twin)
{
    return twin->provisional && !twin->first;
}

void twin_build(const struct twin *twin, struct builder *builder)
{
    size_t count = 0;
    for (const struct twin *child = twin->first; child; child = child->next)
        count += !is_left_out(child);
    builder_add(builder, twin->name, twin->value, count);
    for (const struct twin *child = twin->first; child; child = child->next)
        if (!is_left_out(child))
            twin_build(child, builder);
}

static void keep_what_is_saved(struct forest *forest, struct twin *twin)
{
    retire_handle(forest, twin);
    twin->provisional = false;
    for (struct twin *child = twin->first, *next; child; child = next) {
        next = child->next;
        if (is_left_out(child))
            twin_free(forest, child);
        else
            keep_what_is_saved(forest, child);
    }
}

void forest_reload(struct forest *forest)
{
    if (forest->root)
        keep_what_is_saved(forest, forest->root);
    for (size_t i = 0; i < forest->count; i++) {
        if (!forest->twins[i]->parent && forest->twins[i] != forest->root) {
            twin_free(forest, forest->twins[i]);
            i = SIZE_MAX; /* that has reordered the rest */
        }
    }
}
