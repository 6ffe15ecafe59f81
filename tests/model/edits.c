/* The model's edits. Each works out the status that it must get, and then changes the twins. */
#include "model/state.h"

static ReloadValue choose_value(struct model *model)
{
    static const size_t sizes[] = {0, 1, 11, 12, 63, 64, 1024, 1025, 3000};
    size_t kind = model_choose(model, 10);
    if (kind < 5)
        return Reload_Integer((int64_t)model_choose(model, kind < 2 ? 3 : MODEL_KEYS));
    if (kind == 5)
        return Reload_Integer(-(INT64_C(1) << model_choose(model, 63)));
    if (kind < 8)
        return kind == 6 ? Reload_Null() : Reload_Float((double)model_choose(model, 9) / 4);
    bytes_free(&model->scratch);
    model->scratch = bytes_pattern(sizes[model_choose(model, sizeof sizes / sizeof *sizes)]);
    return Reload_Bytes(model->scratch.data, model->scratch.size);
}

/* Now and then, memory runs out in the call that follows. */
static void tempt_fate(struct model *model)
{
    size_t choice = model_choose(model, 64);
    model->heap.fault = (struct fault){.at = choice < 6 ? 1 + choice / 2 : 0, .sticky = choice % 2};
}

static bool succeeded(struct model *model, ReloadStatus status, ReloadStatus expected)
{
    bool starved = model->heap.fault.failures && status == RELOAD_ERROR_NO_MEMORY;
    model->heap.fault = (struct fault){};
    REQUIRE(starved || status == expected);
    if (starved)
        REQUIRE(Reload_ClearDocumentStatus(model->doc) == RELOAD_OK);
    return status == RELOAD_OK;
}

#define ATTEMPT(model, call, expected) (tempt_fate(model), succeeded(model, call, expected))

static void set_value(struct model *model, struct twin *twin, ReloadNode node)
{
    ReloadValue value = choose_value(model);
    if (ATTEMPT(model, Reload_SetContent(node, value), RELOAD_OK))
        twin_set(twin, value);
}

static void resize(struct model *model, struct twin *twin, ReloadNode node)
{
    size_t size = model_choose(model, 48);
    size *= size;
    bool is_number = twin->value.type == RELOAD_INTEGER || twin->value.type == RELOAD_FLOAT;
    if (!ATTEMPT(model, Reload_ResizeZString(node, size, nullptr),
                 is_number ? RELOAD_ERROR_TYPE : RELOAD_OK))
        return;
    while (twin->string.size < size)
        bytes_append(&twin->string, "", 1);
    twin_set(twin, Reload_Bytes(twin->string.data, size));
}

static void rename_node(struct model *model, struct twin *twin, ReloadNode node)
{
    const char *name = model_choose_name(model);
    if (ATTEMPT(model, Reload_RenameNode(node, name), RELOAD_OK))
        twin->name = name;
}

static void mark_provisional(struct model *model, struct twin *twin, ReloadNode node)
{
    twin->provisional |= ATTEMPT(model, Reload_MarkProvisional(node), RELOAD_OK);
}

static void free_node(struct model *model, struct twin *twin, ReloadNode node)
{
    if (model_choose(model, 4) > 0) {
        if (ATTEMPT(model, Reload_FreeNode(node), RELOAD_OK))
            twin_free(&model->forest, twin);
    } else if (ATTEMPT(model, Reload_FreeChildren(node), RELOAD_OK)) {
        while (twin->first)
            twin_free(&model->forest, twin->first);
    }
}

static void detach(struct model *model, struct twin *twin, ReloadNode node)
{
    bool as_root = model_choose(model, 8) == 0;
    ReloadStatus expected =
        !as_root && twin == model->forest.root ? RELOAD_ERROR_ARGUMENT : RELOAD_OK;
    if (!ATTEMPT(model, as_root ? Reload_SetRootNode(model->doc, node) : Reload_DetachNode(node),
                 expected))
        return;
    twin_place(twin, nullptr, nullptr);
    if (as_root)
        model->forest.root = twin;
}

static ReloadStatus verdict_on_placing(const struct model *model, const struct twin *twin,
                                       const struct twin *parent)
{
    if (twin_is_under(parent, twin))
        return RELOAD_ERROR_CYCLE;
    if (!parent || twin == model->forest.root)
        return RELOAD_ERROR_ARGUMENT;
    return twin_depth(parent) + 1 + twin_height(twin) > MODEL_MAX_DEPTH ? RELOAD_ERROR_LIMIT
                                                                        : RELOAD_OK;
}

static void move(struct model *model, struct twin *twin, ReloadNode node)
{
    static ReloadStatus (*const calls[])(ReloadNode, ReloadNode) = {
        Reload_AddChild, Reload_AddSiblingBefore, Reload_AddSiblingAfter};
    size_t way = model_choose(model, 3);
    struct twin *anchor = way == 0 ? model_choose_parent(model) : model_choose_node(model);
    struct twin *parent = way == 0 ? anchor : anchor->parent;
    struct twin *const next[] = {nullptr, anchor, anchor->next};
    ReloadNode anchor_node = twin_handle(anchor);
    if (ATTEMPT(model, calls[way](anchor_node, node), verdict_on_placing(model, twin, parent)))
        twin_place(twin, parent, next[way]);
}

static void swap(struct model *model, struct twin *twin, ReloadNode node)
{
    struct twin *other = model_choose_node(model);
    ReloadNode other_node = twin_handle(other);
    bool siblings = twin->parent && twin->parent == other->parent;
    if (!ATTEMPT(model, Reload_SwapSiblingNodes(node, other_node),
                 siblings ? RELOAD_OK : RELOAD_ERROR_ARGUMENT))
        return;
    struct twin marker = {};
    twin_place(&marker, twin->parent, twin);
    twin_place(twin, other->parent, other);
    twin_place(other, marker.parent, &marker);
    twin_place(&marker, nullptr, nullptr);
}

static void clone_and_move(struct model *model, struct twin *twin, ReloadNode node)
{
    if (model->forest.count + twin_tally(twin).nodes > MOST_TWINS / 2)
        return;
    tempt_fate(model);
    ReloadNode copy = Reload_CloneNodeTree(node, model->doc);
    if (!succeeded(model, Reload_NodeStatus(copy), RELOAD_OK))
        return;
    struct twin *clone = twin_clone(&model->forest, twin);
    clone->handle = copy;
    move(model, clone, copy);
}

static void add_child(struct model *model, struct twin *parent, bool only_if_absent)
{
    const char *name = model_choose_name(model);
    ReloadValue value = choose_value(model);
    struct twin *child = only_if_absent ? twin_find(parent, name, nullptr, 0) : nullptr;
    ReloadNode above = twin_handle(parent);
    if (model->forest.count == MOST_TWINS)
        return;
    tempt_fate(model);
    ReloadNode node =
        (only_if_absent ? Reload_SetChildNode : Reload_AppendChildNode)(above, name, value);
    if (!succeeded(model, Reload_NodeStatus(node),
                   twin_depth(parent) < MODEL_MAX_DEPTH ? RELOAD_OK : RELOAD_ERROR_LIMIT))
        return;
    if (child) {
        REQUIRE(Reload_SameNode(node, twin_handle(child)));
        twin_set(child, value);
    } else {
        child = twin_new(&model->forest, name, value);
        child->handle = node;
        twin_place(child, parent, nullptr);
    }
}

void model_edit(struct model *model)
{
    static void (*const edits[])(struct model *, struct twin *, ReloadNode) = {
        set_value,     set_value, set_value, resize, rename_node, rename_node, mark_provisional,
        free_node,     free_node, detach,    move,   move,        move,        swap,
        clone_and_move};
    enum { EDITS = sizeof edits / sizeof *edits };
    size_t choice = model_choose(model, EDITS + 3);
    if (choice >= EDITS) {
        add_child(model, model_choose_parent(model), choice == EDITS);
    } else {
        struct twin *twin = model_choose_node(model);
        edits[choice](model, twin, twin_handle(twin));
    }
}

void model_replenish(struct model *model)
{
    struct forest *forest = &model->forest;
    if (!forest->root) {
        forest->root = twin_new(forest, "a", Reload_Null());
        forest->root->handle = Reload_CreateNode(model->doc, "a");
        REQUIRE(Reload_SetRootNode(model->doc, forest->root->handle) == RELOAD_OK);
    }
    if (forest->focus)
        return;
    forest->focus = forest->twins[model_choose(model, forest->count)];
    if (twin_depth(forest->focus) == MODEL_MAX_DEPTH)
        return;
    /* These need no script, so that a fuzzer's shortest inputs already reach the index. */
    for (size_t i = twin_count(forest->focus, nullptr);
         i < MODEL_CROWD && forest->count < MOST_TWINS; i++) {
        struct twin *child = twin_new(forest, i % 3 ? "a" : "b", Reload_Integer((int64_t)i % 90));
        child->handle =
            Reload_AppendChildNode(twin_handle(forest->focus), child->name, child->value);
        twin_place(child, forest->focus, nullptr);
    }
}
