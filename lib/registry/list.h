/* Circular lists whose links lie inside their items, so that joining one cannot fail. */
#ifndef REGISTRY_LIST_H
#define REGISTRY_LIST_H

#include <stddef.h>

/* A list's head, or an item's place in it. Either points to itself when alone. */
struct link {
    struct link *next, *previous;
};

#define ITEM_OF(pointer, type, member)                                                             \
    ((type *)(void *)((char *)(pointer) - offsetof(type, member)))

/* The body must not take the current item out. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `type` and `item` make a declaration */
#define FOR_EACH(item, type, member, list)                                                         \
    for (type *item = item_after(list, list, offsetof(type, member)); item;                        \
         item = item_after(list, &item->member, offsetof(type, member)))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline void *item_after(const struct link *list, const struct link *link, size_t offset)
{
    return link->next == list ? nullptr : (char *)link->next - offset;
}

static inline void link_init(struct link *link)
{
    link->next = link->previous = link;
}

static inline bool link_is_alone(const struct link *link)
{
    return link->next == link;
}

static inline void link_remove(struct link *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    link_init(link);
}

/* Takes `link` out of the list that it is in, if any, and makes it the last of `list`. */
static inline void list_append(struct link *list, struct link *link)
{
    link_remove(link);
    link->next = list;
    link->previous = list->previous;
    list->previous->next = link;
    list->previous = link;
}

/* Takes the first out, or returns NULL. */
static inline struct link *list_take(struct link *list)
{
    struct link *first = list->next;
    if (first == list)
        return nullptr;
    link_remove(first);
    return first;
}

#endif
