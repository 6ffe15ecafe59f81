/* Any text as a node path: matches come once and in order, and what is created is then found. */
#include "tiny_tree.h"

static const char tree[] = "a0{i1 b{a{b2}} c3'} a1{i2 z{z z}} a1 a{a{a{a}}} b0 z{i1 c'}";

struct selection {
    ReloadNode cursor; /* the first node, in document order, that may still match */
    ReloadNode first;
    size_t count;
};

static ReloadNode following(ReloadNode node)
{
    if (Reload_NumChildren(node))
        return Reload_GetFirstChild(node);
    while (Reload_IsNode(node) && !Reload_IsNode(Reload_NextSibling(node)))
        node = Reload_NodeParent(node);
    return Reload_NextSibling(node);
}

static bool check_match(void *context, ReloadNode match)
{
    struct selection *selection = context;
    for (; !Reload_SameNode(selection->cursor, match);
         selection->cursor = following(selection->cursor))
        REQUIRE(Reload_IsNode(selection->cursor));
    selection->cursor = following(match);
    if (!selection->count++)
        selection->first = match;
    return true;
}

static void check_creating(ReloadNode root, const char *path)
{
    ReloadDoc doc = Reload_GetDocument(root);
    Reload_MarkSaved(doc);
    ReloadNode made = Reload_CreateByPath(root, path, nullptr);
    if (!Reload_IsNode(made)) {
        REQUIRE(!Reload_HasUnsavedEdits(doc));
        return;
    }
    REQUIRE(Reload_IsNode(Reload_NodeByPath(root, path)));
    size_t capacity = Reload_GetNodePath(made, nullptr, 0) + 1;
    char *own_path = malloc(capacity);
    Reload_GetNodePath(made, own_path, capacity);
    REQUIRE(Reload_SameNode(Reload_NodeByPath(root, own_path), made));
    free(own_path);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *path = calloc(size + 1, 1);
    REQUIRE(path);
    memcpy(path, bytes, size);
    ReloadNode root = tiny_tree(tree, sizeof tree);
    struct selection selection = {.cursor = root};
    ReloadError error;

    ReloadStatus status = Reload_Select(root, path, check_match, &selection, &error);
    if (status == RELOAD_OK) {
        REQUIRE(Reload_SameNode(Reload_NodeByPath(root, path), selection.first));
        REQUIRE(Reload_SameNode(Reload_CreateByPath(root, path, nullptr), selection.first));
    } else if (status == RELOAD_NOT_FOUND) {
        check_creating(root, path);
    } else {
        REQUIRE(status == RELOAD_ERROR_SYNTAX || status == RELOAD_ERROR_ENCODING);
        REQUIRE(error.column >= 1 && error.column <= size + 1);
    }
    REQUIRE((status == RELOAD_OK) == (selection.count > 0));

    Reload_FreeDocument(Reload_GetDocument(root));
    free(path);
    return 0;
}
