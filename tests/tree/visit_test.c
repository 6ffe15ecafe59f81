#include "support/calls.h"
#include "support/suite.h"

SCRATCH_SUITE(visit);

#define BRANCHES "r{a=1{x y='why'} b=#3000{z} c}"

/* Writes down each call, and answers `action` at the one that is written as `cue`. */
struct log {
    char text[256];
    const char *cue;
    ReloadVisitAction action;
};

static ReloadVisitAction note(struct log *log, char sign, const ReloadEntry *entry)
{
    char *end = strchr(log->text, '\0');
    (void)sprintf(end, "%c%s%zu", sign, entry->name, entry->depth);
    cr_assert_eq(entry->name_size, strlen(entry->name));
    return log->cue && strcmp(end, log->cue) == 0 ? log->action : RELOAD_VISIT_CONTINUE;
}

static ReloadVisitAction note_entering(void *log, const ReloadEntry *entry)
{
    if (entry->value.type == RELOAD_STRING)
        cr_assert_eq(entry->value.string[entry->value.size], '\0');
    return note(log, '+', entry);
}

static ReloadVisitAction note_leaving(void *log, const ReloadEntry *entry)
{
    return note(log, '-', entry);
}

static void assert_logged(const char *start, const char *cue, ReloadVisitAction action,
                          const char *expected)
{
    sketch_write("doc.reld", BRANCHES);
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        ReloadNode root = Reload_DocumentRoot(load_in_mode(mode, "doc.reld", nullptr, nullptr));
        ReloadNode node = start ? descend(root, start) : root;
        size_t nodes = statistics_of(root).nodes;
        struct log log = {.cue = cue, .action = action};
        assert_ok(Reload_Visit(
            node, &(ReloadVisitor){.enter = note_entering, .leave = note_leaving}, &log));
        assert_text(log.text, expected);
        cr_assert_eq(statistics_of(root).nodes, nodes);
        assert_tree(root, BRANCHES);
    }
}

Test(visit, enters_and_leaves_each_node_in_order_without_keeping_any)
{
    assert_logged(nullptr, nullptr, 0, "+r0+a1+x2-x2+y2-y2-a1+b1+z2-z2-b1+c1-c1-r0");
    assert_logged("a", nullptr, 0, "+a0+x1-x1+y1-y1-a0");
    assert_logged("c", nullptr, 0, "+c0-c0");
}

Test(visit, skips_children_when_told)
{
    assert_logged(nullptr, "+a1", RELOAD_VISIT_SKIP, "+r0+a1-a1+b1+z2-z2-b1+c1-c1-r0");
    assert_logged(nullptr, "+r0", RELOAD_VISIT_SKIP, "+r0-r0");
    assert_logged("a", "+x1", RELOAD_VISIT_SKIP, "+a0+x1-x1+y1-y1-a0");
}

Test(visit, stops_at_once_when_told)
{
    assert_logged(nullptr, "+r0", RELOAD_VISIT_STOP, "+r0");
    assert_logged(nullptr, "+y2", RELOAD_VISIT_STOP, "+r0+a1+x2-x2+y2");
    assert_logged(nullptr, "-x2", RELOAD_VISIT_STOP, "+r0+a1+x2-x2");
    assert_logged(nullptr, "-a1", RELOAD_VISIT_STOP, "+r0+a1+x2-x2+y2-y2-a1");
}

Test(visit, takes_either_callback_or_none)
{
    ReloadNode root = open_sketch("r{a{b}}");
    struct log log = {};
    assert_ok(Reload_Visit(root, &(ReloadVisitor){.leave = note_leaving}, &log));
    assert_ok(Reload_Visit(root, &(ReloadVisitor){.enter = note_entering}, &log));
    assert_ok(Reload_Visit(root, nullptr, nullptr));
    assert_text(log.text, "-b2-a1-r0+r0+a1+b2");
}

static ReloadVisitAction add_size(void *total, const ReloadEntry *entry)
{
    if (entry->value.type == RELOAD_STRING) {
        cr_assert_null(entry->value.string);
        *(size_t *)total += entry->value.size;
    }
    return RELOAD_VISIT_CONTINUE;
}

Test(visit, can_measure_strings_without_reading_them)
{
    ReloadNode root = open_sketch("r=#50000{a=#60000 b{c='123' d=#70000}}");
    for (int level = 0; level < 2; level++, Reload_GetFirstChild(root)) {
        size_t total = 0;
        assert_ok(
            Reload_Visit(root, &(ReloadVisitor){.enter = add_size, .skip_strings = true}, &total));
        cr_assert_eq(total, 180003);
    }
    cr_assert_lt(statistics_of(root).bytes_read, 10000);
}

Test(visit, needs_memory_for_the_window_and_the_largest_string_only)
{
    SCOPED struct bytes stored = build_list(200000);
    test_write_file("list.reld", stored.data, stored.size);
    ReloadOptions options = {.memory_budget = 3 * RELOAD_DEFAULT_WINDOW_SIZE};
    ReloadNode root = Reload_DocumentRoot(Reload_LoadDocument("list.reld", &options, nullptr));
    cr_assert(tallies_match(tally_by_visiting(root), tally_by_decoding(stored.data, stored.size)));
}

struct meddler {
    ReloadNode root;
    struct tally tally;
};

static ReloadVisitAction read_everything(void *context, const ReloadEntry *entry)
{
    struct meddler *meddler = context;
    if (meddler->tally.nodes == 4)
        assert_tree(meddler->root, PARTY);
    if (meddler->tally.nodes == 2)
        assert_ok(tally_by_visiting(meddler->root).status);
    tally_add(&meddler->tally, entry->name, entry->name_size, entry->value, entry->child_count);
    return RELOAD_VISIT_CONTINUE;
}

Test(visit, is_not_disturbed_by_callbacks_that_load_and_visit_the_document)
{
    sketch_write("doc.reld", PARTY);
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        for (int levels = 0; levels < 2; levels++) {
            struct meddler meddler = {
                .root = Reload_DocumentRoot(load_in_mode(mode, "doc.reld", nullptr, nullptr))};
            if (levels)
                Reload_GetFirstChild(meddler.root);
            assert_ok(
                Reload_Visit(meddler.root, &(ReloadVisitor){.enter = read_everything}, &meddler));
            cr_assert(tallies_match(meddler.tally, tally_by_walking(meddler.root)), "%s",
                      mode->name);
        }
    }
}

static ReloadVisitAction try_every_edit(void *context, const ReloadEntry *entry)
{
    ReloadNode root = *(ReloadNode *)context;
    ReloadDoc doc = Reload_GetDocument(root);
    for (size_t call = READING_CALLS; call < NODE_CALLS; call++) {
        SCOPED struct bytes answer = {};
        ReloadStatus status =
            call_on_node(call, descend(root, "a"), descend(root, "other"), &answer);
        cr_assert_eq(status, RELOAD_ERROR_BUSY, "call %zu at %s gave %d", call, entry->name,
                     status);
    }
    assert_status(Reload_NodeStatus(Reload_CreateNode(doc, "new")), RELOAD_ERROR_BUSY);
    assert_status(Reload_NodeStatus(Reload_CloneNodeTree(root, doc)), RELOAD_ERROR_BUSY);
    assert_status(Reload_AppendName(doc, "new"), RELOAD_ERROR_BUSY);
    assert_status(Reload_LoadAllAndClose(doc), RELOAD_ERROR_BUSY);
    assert_status(Reload_FreeDocument(doc), RELOAD_ERROR_BUSY);
    return RELOAD_VISIT_CONTINUE;
}

Test(visit, refuses_edits_until_it_returns)
{
    ReloadNode root = open_sketch(CALLS_SKETCH);
    assert_ok(Reload_Visit(root, &(ReloadVisitor){.enter = try_every_edit, .leave = try_every_edit},
                           &root));
    assert_tree(root, CALLS_SKETCH);
    assert_ok(Reload_FreeChildren(root));
}

static ReloadVisitAction note_name_id(void *ids, const ReloadEntry *entry)
{
    uint32_t *id = (uint32_t *)ids + (*entry->name ? *entry->name - 'a' + 1 : 0);
    cr_assert(*id == UINT32_MAX || *id == entry->name_id);
    *id = entry->name_id;
    return RELOAD_VISIT_CONTINUE;
}

Test(visit, gives_equal_names_one_id_even_if_the_table_repeats_them)
{
    /* a{a _ _ b}, whose table is a, the empty name, a, b */
    SCOPED struct bytes stored = bytes_from_hex(
        "52454C44 01 0D000000 30000000  1F000000 01 00 04  03000000 03 00 00"
        "03000000 02 00 00  03000000 00 00 00  03000000 04 00 00  04 0161 00 0161 0162");
    ReloadNode root = Reload_DocumentRoot(
        Reload_LoadDocumentFromMemory(stored.data, stored.size, nullptr, nullptr));
    uint32_t ids[] = {UINT32_MAX, UINT32_MAX, UINT32_MAX};
    for (int levels = 0; levels < 2; levels++, Reload_GetFirstChild(root))
        assert_ok(Reload_Visit(root, &(ReloadVisitor){.enter = note_name_id}, ids));
    cr_assert(ids[0] != ids[1] && ids[1] != ids[2] && ids[0] != ids[2]);
    cr_assert(ids[0] <= 4 && ids[1] <= 4 && ids[2] <= 4);
}
