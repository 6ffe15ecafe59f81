/*
 * Look-ups by position among many siblings, which lean on an index and a bookmark, between
 * edits.
 */
#include "support/suite.h"

SCRATCH_SUITE(positions);

static const char *const names[] = {"item", "other", "rare", nullptr};

static ReloadNode count_to(ReloadNode list, const char *name, size_t position)
{
    ReloadNode child = Reload_GetFirstChild(list);
    for (; Reload_IsNode(child); child = Reload_NextSibling(child)) {
        if ((!name || strcmp(Reload_NodeName(child), name) == 0) && !position--)
            break;
    }
    return child;
}

static void edit_at(ReloadNode list, ReloadNode child, struct random *random)
{
    const char *name = names[random_below(random, 41) / 20];
    ReloadDoc doc = Reload_GetDocument(list);
    switch (random_below(random, 8)) {
    case 0:
    case 1:
    case 2:
        assert_ok(Reload_FreeNode(child));
        break;
    case 3:
        assert_ok(Reload_AddSiblingBefore(child, Reload_CreateNode(doc, name)));
        break;
    case 4:
        assert_ok(Reload_AddSiblingAfter(child, Reload_CreateNode(doc, name)));
        break;
    case 5:
        assert_ok(Reload_AddChild(list, Reload_CreateNode(doc, name)));
        break;
    case 6:
        assert_ok(Reload_RenameNode(child, name));
        break;
    default:
        assert_ok(Reload_SwapSiblingNodes(child, Reload_GetLastChild(list)));
    }
}

Test(positions, agree_with_counting_whatever_is_edited_near_or_far)
{
    SCOPED struct bytes stored = build_list(400);
    for (uint64_t seed = 1; seed <= 20; seed++) {
        struct random random = {seed};
        ReloadNode list = Reload_DocumentRoot(
            Reload_LoadDocumentFromMemory(stored.data, stored.size, nullptr, nullptr));
        const char *name = nullptr;
        size_t position = 0;
        for (int step = 0; step < 3000; step++) {
            if (!random_below(&random, 20)) {
                name = names[random_below(&random, 4)];
                position = random_below(&random, Reload_CountChildren(list, name) + 1);
            }
            position += random_below(&random, 5) - (position < 2 ? 0 : 2);
            ReloadNode child = Reload_NamedChildByIndex(list, name, position);
            ReloadNode expected = count_to(list, name, position);
            REQUIRE(Reload_IsNode(expected) ? Reload_SameNode(child, expected)
                                            : !Reload_IsNode(child));
            if (!random_below(&random, 3))
                child = count_to(list, nullptr, random_below(&random, Reload_NumChildren(list)));
            if (Reload_IsNode(child) && random_below(&random, 2))
                edit_at(list, child, &random);
        }
        cr_assert_gt(Reload_NumChildren(list), 200);
    }
}
