/*
 * Makes a tree of any bytes, as in `h1{n2 x} h2`. A letter adds a node, where i is named "id" and z
 * has the empty name. A digit gives the latest node an integer, and ' makes its value a string.
 */
#ifndef FUZZ_TINY_TREE_H
#define FUZZ_TINY_TREE_H

#include "target.h"

#include <reload/reload.h>

static inline ReloadNode tiny_tree(const char *text, size_t size)
{
    ReloadDoc doc = Reload_CreateDocument(&(ReloadOptions){.max_depth = 1 << 20}, nullptr);
    ReloadNode root = Reload_CreateNode(doc, "root");
    REQUIRE(Reload_SetRootNode(doc, root) == RELOAD_OK);
    ReloadNode parent = root;
    ReloadNode latest = root;
    for (size_t i = 0; i < size; i++) {
        char code[] = {text[i], '\0'};
        const char *name = *code == 'i' ? "id" : code + (*code == 'z');
        if (*code >= 'a' && *code <= 'z')
            latest = Reload_AppendChildNode(parent, name, Reload_Null());
        else if (*code >= '0' && *code <= '9')
            Reload_SetInteger(latest, *code - '0');
        else if (*code == '\'')
            Reload_SetString(latest, Reload_GetString(latest, nullptr), RELOAD_TERMINATED);
        else if (*code == '{')
            parent = latest;
        else if (*code == '}' && !Reload_SameNode(parent, root))
            parent = Reload_NodeParent(parent);
    }
    return root;
}

#endif
