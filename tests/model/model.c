/* The model's choices and checks. */
#include "model/model.h"

#include "model/state.h"

size_t model_choose(struct model *model, size_t limit)
{
    size_t number = 0;
    for (size_t reach = 1; reach < limit && model->script < model->script_end; reach <<= 8)
        number = number << 8 | *model->script++;
    return number % limit;
}

const char *model_choose_name(struct model *model)
{
    static const char *const names[] = {"a", "a", "a", "b", "b", "c", "", "rare", "two words"};
    return names[model_choose(model, sizeof names / sizeof *names)];
}

static struct twin *choose_any(struct model *model)
{
    return model->forest.twins[model_choose(model, model->forest.count)];
}

struct twin *model_choose_node(struct model *model)
{
    size_t count = twin_count(model->forest.focus, nullptr);
    size_t way = model_choose(model, 16);
    if (way < 7 && count)
        return twin_find(model->forest.focus, nullptr, nullptr, model_choose(model, count));
    if (way < 9 && count)
        return twin_find(model->forest.focus, nullptr, nullptr, way == 7 ? 0 : count - 1);
    struct twin *twin = choose_any(model);
    return way == 15 && twin->parent && model_choose(model, 4) == 0 ? twin->parent : twin;
}

struct twin *model_choose_parent(struct model *model)
{
    return model_choose(model, 2) ? choose_any(model) : model->forest.focus;
}

static void require_found(ReloadNode node, struct twin *expected)
{
    REQUIRE(expected ? Reload_SameNode(node, twin_handle(expected))
                     : Reload_NodeStatus(node) == RELOAD_NOT_FOUND);
}

static void look_up(struct model *model)
{
    struct twin *parent = model_choose_parent(model);
    ReloadNode node = twin_handle(parent);
    const char *name = model_choose(model, 4) ? model_choose_name(model) : nullptr;
    size_t index = model_choose(model, MODEL_KEYS);
    int64_t key = (int64_t)(model_choose(model, 2) ? index : index % 3);
    size_t kinds = model_choose(model, 16);
    if (kinds & 1)
        require_found(Reload_GetChildByName(node, name), twin_find(parent, name, nullptr, 0));
    if (kinds & 2)
        require_found(Reload_NamedChildByIndex(node, name, index),
                      twin_find(parent, name, nullptr, index));
    if (kinds & 4)
        require_found(Reload_GetChildByContent(node, key, name), twin_find(parent, name, &key, 0));
    if (kinds & 8)
        REQUIRE(Reload_CountChildren(node, name) == twin_count(parent, name));
}

/* Whichever way the last step of its path is spelt, it must lead to the node. */
static void check_path(struct twin *twin)
{
    char path[256];
    REQUIRE(Reload_GetNodePath(twin_handle(twin), path, sizeof path) < sizeof path);
    const char *selector = strchr(strrchr(path, '/'), '[');
    int64_t number = selector ? strtoll(selector + 1 + (selector[1] == '#'), nullptr, 10) : 0;
    bool by_key = selector && selector[1] != '#';
    REQUIRE(twin == twin_find(twin->parent, twin->name, by_key ? &number : nullptr,
                              by_key ? 0 : (size_t)number));
}

static void check_node(struct model *model)
{
    struct twin *twin = model_choose_node(model);
    ReloadNode node = twin_handle(twin);
    size_t size = 0;
    const char *string = Reload_GetString(node, &size);
    if (twin->value.type == RELOAD_INTEGER)
        REQUIRE(strtoll(string, nullptr, 10) == twin->value.integer);
    else if (twin->value.type != RELOAD_FLOAT)
        REQUIRE(bytes_equal(twin->string, string, size) && !string[size]);
    REQUIRE(!Reload_GetText(node, &size)[size] && size >= twin->string.size);
    require_found(Reload_NodeParent(node), twin->parent);
    require_found(Reload_NextSibling(node), twin->next);
    if (twin->parent && twin_is_under(twin, model->forest.root))
        check_path(twin);
}

static void check_branch(struct model *model)
{
    struct twin *twin = model_choose_parent(model);
    size_t way = model_choose(model, 8);
    if (way == 0)
        REQUIRE(Reload_LoadBranch(twin_handle(twin)) == RELOAD_OK);
    REQUIRE(tallies_match((way < 3 ? tally_by_walking : tally_by_visiting)(twin_handle(twin)),
                          twin_tally(twin)));
}

static void use_stale_handle(struct model *model)
{
    const struct forest *forest = &model->forest;
    size_t kept = sizeof forest->stale / sizeof *forest->stale;
    if (!forest->freed)
        return;
    ReloadNode stale =
        forest->stale[model_choose(model, forest->freed < kept ? forest->freed : kept)];
    REQUIRE(!Reload_IsNode(stale) && !*Reload_NodeName(stale) && Reload_GetInteger(stale) == 0);
    REQUIRE(Reload_NodeStatus(Reload_NextSibling(stale)) == RELOAD_ERROR_STALE_HANDLE);
    REQUIRE(Reload_AddChild(forest->root->handle, stale) == RELOAD_ERROR_STALE_HANDLE);
    REQUIRE(Reload_FreeNode(stale) == RELOAD_ERROR_STALE_HANDLE);
}

static struct bytes check_save(struct model *model, bool compact)
{
    struct builder builder = {};
    for (size_t i = 0; i < Reload_NumNames(model->doc); i++)
        builder_name(&builder, Reload_GetName(model->doc, i));
    twin_build(model->forest.root, &builder);
    SCOPED struct bytes expected = builder_finish(&builder);
    struct bytes saved = saved_bytes(model->doc, &(ReloadSaveOptions){.compact_names = compact});
    REQUIRE(compact ? tallies_match(tally_by_decoding(saved.data, saved.size),
                                    tally_by_decoding(expected.data, expected.size))
                    : bytes_equal(saved, expected.data, expected.size));
    if (model->path) {
        ReloadSaveOptions options = {.no_sync = true, .compact_names = compact};
        REQUIRE(Reload_SaveDocument(model->doc, model->path, &options, nullptr) == RELOAD_OK);
        SCOPED struct bytes stored = test_read_file_or_lump(model->path);
        REQUIRE(bytes_equal(stored, saved.data, saved.size));
    }
    return saved;
}

static void save(struct model *model)
{
    struct bytes saved = check_save(model, false);
    bytes_free(&saved);
}

static void load_all(struct model *model)
{
    REQUIRE(Reload_LoadAllAndClose(model->doc) == RELOAD_OK);
    REQUIRE(statistics_of(model->forest.root->handle).nodes == model->forest.count);
}

static ReloadOptions options_of(struct model *model)
{
    return (ReloadOptions){.max_depth = MODEL_MAX_DEPTH, .allocator = test_allocator(&model->heap)};
}

static void close_document(struct model *model)
{
    REQUIRE(Reload_DocumentStatus(model->doc, nullptr) == RELOAD_OK);
    REQUIRE(Reload_FreeDocument(model->doc) == RELOAD_OK && model->heap.blocks == 0);
    forest_reload(&model->forest);
    bytes_free(&model->stored);
}

static void save_and_reload(struct model *model)
{
    struct bytes saved = check_save(model, model_choose(model, 4) == 0);
    close_document(model);
    model->stored = saved;
    model->input = (struct test_input){.data = saved.data, .size = saved.size};
    ReloadReader reader = test_reader(&model->input);
    ReloadOptions options = options_of(model);
    options.no_delay = model_choose(model, 4) == 0;
    options.whole_read_limit = model_choose(model, 2);
    options.window_size = 4 * model_choose(model, 256);
    model->doc = model->path ? Reload_LoadDocument(model->path, &options, nullptr)
                             : Reload_LoadDocumentFromReader(&reader, &options, nullptr);
    model->forest.root->handle = Reload_DocumentRoot(model->doc);
    REQUIRE(Reload_IsNode(model->forest.root->handle));
}

static void take_step(struct model *model)
{
    size_t choice = model_choose(model, 256);
    if (choice < 110) {
        model_edit(model);
    } else if (choice < 205) {
        look_up(model);
    } else if (choice < 230) {
        check_node(model);
    } else if (choice < 240) {
        use_stale_handle(model);
    } else if (choice < 248) {
        check_branch(model);
    } else if (choice < 251) {
        save(model);
    } else if (choice < 254) {
        save_and_reload(model);
    } else if (choice == 254) {
        load_all(model);
    } else {
        model->forest.focus = nullptr;
    }
    model_replenish(model);
}

size_t model_run(const uint8_t *script, size_t size, const char *path)
{
    struct model model = {.script = script, .script_end = script + size, .path = path};
    ReloadOptions options = options_of(&model);
    model.doc = Reload_CreateDocument(&options, nullptr);
    model_replenish(&model);
    size_t steps = 0;
    for (; model.script < model.script_end; steps++)
        take_step(&model);

    save(&model);
    for (size_t i = 0; i < model.forest.count; i++) {
        struct twin *twin = model.forest.twins[i];
        REQUIRE(twin->parent || tallies_match(tally_by_walking(twin->handle), twin_tally(twin)));
    }
    load_all(&model);
    twin_free(&model.forest, model.forest.root);
    close_document(&model);
    bytes_free(&model.scratch);
    return steps;
}
