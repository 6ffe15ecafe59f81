#include "support/calls.h"

#include "support/support.h"

#include <inttypes.h>

enum { MOVING_CALLS = 14 };

static ReloadNode move_from(size_t number, ReloadNode node)
{
    switch (number) {
    case 0:
        return Reload_GetFirstChild(node);
    case 1:
        return Reload_GetFirstChildEx(node, RELOAD_LOAD_BRANCH);
    case 2:
        return Reload_GetLastChild(node);
    case 3:
        return Reload_GetChildByName(node, "b");
    case 4:
        return Reload_GetChildByContent(node, 2, "b");
    case 5:
        return Reload_NamedChildByIndex(node, "b", 1);
    case 6:
        return Reload_ChildByIndex(node, 1);
    case 7:
        return Reload_FindDescendentByName(node, "deep");
    case 8:
        return Reload_NextSibling(node);
    case 9:
        return Reload_PrevSibling(node);
    case 10:
        return Reload_NextSiblingByName(node, "b");
    case 11:
        return Reload_PrevSiblingByName(node, "b");
    case 12:
        return Reload_NodeParent(node);
    default:
        return Reload_DocumentRoot(Reload_GetDocument(node));
    }
}

static int64_t ask_for_number(size_t number, ReloadNode node)
{
    switch (number) {
    case 0:
        return Reload_IsNode(node);
    case 1:
        return Reload_SameNode(node, node);
    case 2:
        return (int64_t)Reload_NumChildren(node);
    case 3:
        return (int64_t)Reload_CountChildren(node, "b");
    case 4:
        return Reload_NodeHasAncestor(node, node);
    case 5:
        return Reload_NodeType(node);
    case 6:
        return (int64_t)Reload_StringSize(node);
    case 7:
        return Reload_GetInteger(node);
    case 8:
        return Reload_Float(Reload_GetFloat(node)).integer;
    case 9:
        return Reload_GetChildNodeInt(node, "b", 0);
    case 10:
        return Reload_Float(Reload_GetChildNodeFloat(node, "b", 0)).integer;
    case 11:
        return Reload_GetChildNodeBool(node, "b", false);
    default:
        return Reload_GetChildNodeExists(node, "b");
    }
}

static void ask_for_text(size_t number, ReloadNode node, struct bytes *answer)
{
    char path[64];
    const char *text = nullptr;
    size_t size = RELOAD_TERMINATED;
    switch (number) {
    case 0:
        text = Reload_NodeName(node);
        break;
    case 1:
        text = Reload_GetString(node, &size);
        break;
    case 2:
        text = Reload_GetZString(node, &size);
        break;
    case 3:
        text = Reload_GetText(node, &size);
        break;
    case 4:
        text = Reload_GetChildNodeStr(node, "b", "");
        break;
    case 5:
        text = Reload_GetChildNodeText(node, "b", "");
        break;
    default:
        Reload_GetNodePath(node, path, sizeof path);
        text = path;
    }
    if (text)
        bytes_append(answer, text, size == RELOAD_TERMINATED ? strlen(text) : size);
}

static ReloadStatus edit(size_t number, ReloadNode node, ReloadNode other)
{
    switch (number) {
    case 0:
        return Reload_SetContent(node, Reload_String("content"));
    case 1:
        return Reload_SetInteger(node, 70000);
    case 2:
        return Reload_SetFloat(node, 1.5);
    case 3:
        return Reload_SetString(node, "a\0b", 3);
    case 4:
        return Reload_SetText(node, "Zo\xC3\xAB", RELOAD_TERMINATED, nullptr);
    case 5:
        return Reload_ResizeZString(node, 2500, nullptr);
    case 6:
        return Reload_RenameNode(node, "renamed");
    case 7:
        return Reload_MarkProvisional(node);
    case 8:
        return Reload_FreeNode(node);
    case 9:
        return Reload_FreeChildren(node);
    case 10:
        return Reload_FreeChildNode(node, "b");
    case 11:
        return Reload_AddChild(node, other);
    case 12:
        return Reload_AddSiblingBefore(other, node);
    case 13:
        return Reload_AddSiblingAfter(node, other);
    case 14:
        return Reload_SwapSiblingNodes(node, other);
    case 15:
        return Reload_DetachNode(node);
    case 16:
        return Reload_NodeStatus(Reload_AppendChildNode(node, "new", Reload_String("text")));
    case 17:
        return Reload_NodeStatus(Reload_GetOrCreateChild(node, "absent"));
    case 18:
        return Reload_NodeStatus(Reload_SetChildNode(node, "b", Reload_String("set")));
    default:
        return Reload_SetRootNode(Reload_GetDocument(other), node);
    }
}

ReloadStatus call_on_node(size_t number, ReloadNode node, ReloadNode other, struct bytes *answer)
{
    enum { NUMBERS = MOVING_CALLS + 13, TEXTS = NUMBERS + 7 };
    bytes_append(answer, "", 0);
    if (number >= READING_CALLS)
        return edit(number - READING_CALLS, node, other);
    if (number < MOVING_CALLS) {
        ReloadNode found = move_from(number, node);
        bytes_print(answer, "%s", Reload_NodeName(found));
        return Reload_NodeStatus(found);
    }
    if (number < NUMBERS) {
        int64_t result = ask_for_number(number - MOVING_CALLS, node);
        bytes_print(answer, "%.0" PRId64, result); /* nothing for 0 */
    } else if (number < TEXTS) {
        ask_for_text(number - NUMBERS, node, answer);
    } else if (number == TEXTS) {
        return Reload_LoadBranch(node);
    } else {
        struct tally tally = tally_by_visiting(node);
        bytes_print(answer, "%.0" PRIx64, tally.status == RELOAD_OK ? tally.digest : 0);
        return tally.status;
    }
    return Reload_NodeStatus(node);
}
