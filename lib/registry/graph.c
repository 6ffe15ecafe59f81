#include "registry/graph.h"

#include "registry/watch.h"

struct dependency *dependency_create(struct family *family, struct contents *holder)
{
    struct dependency *dependency = memory_allocate(&family->memory, sizeof *dependency);
    if (dependency) {
        dependency->holder = holder;
        link_init(&dependency->of_holder);
        link_init(&dependency->of_target);
    }
    return dependency;
}

void dependency_attach(struct dependency *dependency, struct resource *target)
{
    dependency->target = target;
    list_append(&dependency->holder->dependencies, &dependency->of_holder);
    list_append(&target->dependents, &dependency->of_target);
}

struct dependency *dependency_find(const struct contents *holder, const struct resource *target)
{
    /* It is in both lists, and either may be very long, so walk them side by side. */
    struct link *held = holder->dependencies.next;
    FOR_EACH (dependent, struct dependency, of_target, &target->dependents) {
        if (dependent->holder == holder)
            return dependent;
        if (held == &holder->dependencies)
            break;
        struct dependency *dependency = ITEM_OF(held, struct dependency, of_holder);
        if (dependency->target == target)
            return dependency;
        held = held->next;
    }
    return nullptr;
}

struct resource *dependency_free(struct dependency *dependency)
{
    struct resource *target = dependency->target;
    link_remove(&dependency->of_holder);
    link_remove(&dependency->of_target);
    memory_free(&family_of(target)->memory, dependency, sizeof *dependency);
    return target;
}

static struct resource *push_unmarked(struct resource *stack, struct resource *resource)
{
    if (is_marked(resource))
        return stack;
    resource->mark = family_of(resource)->marks;
    resource->next_marked = stack;
    return resource;
}

/* Marks a resource and all that it depends on. True if one that was newly marked is loading. */
static bool mark_from(struct resource *start)
{
    bool met_load = false;
    for (struct resource *stack = push_unmarked(nullptr, start); stack;) {
        struct resource *resource = stack;
        stack = resource->next_marked;
        met_load |= resource->loading;
        FOR_EACH (dependency, struct dependency, of_holder, &resource->contents->dependencies)
            stack = push_unmarked(stack, dependency->target);
    }
    return met_load;
}

bool would_close_cycle(struct family *family, struct resource *target)
{
    if (target->loading)
        return true;
    /* Only the outermost load can be a reload, and what it depends on already closes no cycle. */
    const struct resource *outermost = family->outermost;
    if (link_is_alone(&outermost->dependents) || dependency_find(outermost->contents, target))
        return false;
    family->marks++;
    return mark_from(target);
}

void mark_lasting(struct family *family)
{
    family->marks++;
    FOR_EACH (resource, struct resource, of_family, &family->resources) {
        if (resource->type->persistent)
            mark_from(resource);
        FOR_EACH (dependency, struct dependency, of_holder, &resource->contents->dependencies)
            if (dependency->target->owner != resource->owner)
                mark_from(dependency->target);
    }
}

void raise_version(struct resource *resource)
{
    resource->version++;
    FOR_EACH (dependency, struct dependency, of_target, &resource->dependents) {
        struct resource *follower = dependency->holder->resource;
        if (follower && follower->type->follows_dependencies && follower->origin.path) {
            follower->outdated = true;
            queue_check(follower);
        }
    }
}
