/*
 * Which prefixes stand for the RELOAD namespace. Expat's own handling would refuse the engine's
 * names with a colon and its undeclared <r:_ />, and copies a URI for every use of its prefix.
 */
#ifndef CONVERT_XML_NAMESPACES_H
#define CONVERT_XML_NAMESPACES_H

#include <stddef.h>

enum { MAX_BINDINGS = 32, PREFIX_CAPACITY = 64 };

/*
 * Start with all zero: then `r` stands for it. Holds only the declarations that changed a
 * prefix.
 */
struct namespaces {
    size_t count;
    struct binding {
        char prefix[PREFIX_CAPACITY];
        bool is_ours;
        size_t depth;
    } bindings[MAX_BINDINGS];
};

/* The prefix that an attribute declares, "" for the default one, or NULL. */
const char *declared_prefix(const char *attribute);

/* False if the prefix is too long or there are too many. */
bool namespaces_declare(struct namespaces *namespaces, const char *prefix, const char *uri,
                        size_t depth);

/* Ends the declarations of the element at `depth`. */
static inline void namespaces_leave(struct namespaces *namespaces, size_t depth)
{
    while (namespaces->count > 0 && namespaces->bindings[namespaces->count - 1].depth == depth)
        namespaces->count--;
}

/* The local part of a name in the RELOAD namespace, or NULL for any other. */
const char *namespaces_own_name(const struct namespaces *namespaces, const char *name,
                                bool is_attribute);

#endif
