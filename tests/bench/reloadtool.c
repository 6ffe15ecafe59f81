/* The commands of reloadtool, each as a whole process. Its saves include both fsyncs. */
#include "floors.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#define RELOADTOOL(expected, ...)                                                                  \
    require_exit(expected, (const char *const[]){"reloadtool", __VA_ARGS__, nullptr})

static uint64_t require_exit(int expected, const char *const *arguments)
{
    int status = bench_run_tool(arguments);
    if (status != expected)
        bench_fail("reloadtool %s ended with %d", arguments[1], status);
    return 0;
}

/* The input with one more node, at the front or the back of its root. */
static void write_with_insertion(const struct bench_input *input, FILE *file, bool at_front)
{
    ReloadDoc doc = bench_open(input->path);
    ReloadNode root = Reload_DocumentRoot(doc);
    ReloadNode node = Reload_AppendChildNode(root, at_front ? "front" : "back", Reload_Integer(0));
    if (at_front)
        bench_require(Reload_AddSiblingBefore(Reload_GetFirstChild(root), node), nullptr);
    ReloadWriter writer = bench_file_writer(file);
    ReloadError error;
    bench_require(Reload_SaveDocumentToWriter(doc, &writer, nullptr, &error), &error);
    Reload_FreeDocument(doc);
}

static void write_ours(const struct bench_input *input, FILE *file)
{
    write_with_insertion(input, file, true);
}

static const struct bench_format with_insertion = {"inserted.reld", write_ours};

struct scratch {
    char path[PATH_MAX];
    unsigned round;
};

static const char *scratch_path(const struct bench_trial *trial)
{
    return ((const struct scratch *)trial->state)->path;
}

static void name_scratch(struct bench_trial *trial)
{
    struct scratch *scratch = trial->state = bench_allocate(sizeof *scratch);
    snprintf(scratch->path, sizeof scratch->path, "%s.scratch", trial->output);
}

static FILE *create_scratch(struct bench_trial *trial)
{
    name_scratch(trial);
    FILE *file = fopen(scratch_path(trial), "wb");
    if (!file)
        bench_fail("cannot create %s", scratch_path(trial));
    return file;
}

/* Removes a file, or a folder of lumps. */
static void clear_scratch(struct bench_trial *trial)
{
    ReloadArchive folder = Reload_OpenArchive(scratch_path(trial), nullptr, nullptr);
    ReloadLump lump;
    for (size_t i = 0; Reload_GetLump(folder, i, &lump) == RELOAD_OK; i++) {
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", scratch_path(trial), lump.name);
        unlink(path);
    }
    Reload_CloseArchive(folder);
    remove(scratch_path(trial));
}

static void release_scratch(struct bench_trial *trial)
{
    clear_scratch(trial);
    free(trial->state);
}

static uint64_t start_only(struct bench_trial *)
{
    return RELOADTOOL(0, "--version");
}

static uint64_t run_ls(struct bench_trial *trial)
{
    return RELOADTOOL(0, "ls", trial->path);
}

static uint64_t run_extract(struct bench_trial *trial)
{
    return RELOADTOOL(0, "extract", trial->path, scratch_path(trial));
}

static void prepare_folder(struct bench_trial *trial)
{
    name_scratch(trial);
    run_extract(trial);
}

static uint64_t run_pack(struct bench_trial *trial)
{
    return RELOADTOOL(0, "pack", scratch_path(trial), trial->output);
}

static uint64_t run_check(struct bench_trial *trial)
{
    return RELOADTOOL(0, "check", trial->path);
}

static uint64_t run_get(struct bench_trial *trial)
{
    return RELOADTOOL(0, "get", trial->path, "front");
}

static uint64_t run_find(struct bench_trial *trial)
{
    return RELOADTOOL(0, "find", "**", trial->path);
}

static void copy_input(struct bench_trial *trial)
{
    name_scratch(trial);
    floor_copy(trial);
}

/* A value that is already there would not be saved. */
static uint64_t run_set(struct bench_trial *trial)
{
    struct scratch *scratch = trial->state;
    return RELOADTOOL(0, "set", trial->output, "front", ++scratch->round % 2 ? "1" : "2");
}

static void restore_input(struct bench_trial *trial)
{
    floor_copy(trial);
}

static uint64_t run_rm(struct bench_trial *trial)
{
    return RELOADTOOL(0, "rm", trial->output, "front");
}

static bool write_row(void *context, ReloadNode node)
{
    char path[4096];
    if (Reload_NodeType(node) == RELOAD_INTEGER && Reload_GetNodePath(node, path, sizeof path))
        fprintf(context, "%s\t\t%s\t-7\n", Reload_DocumentName(Reload_GetDocument(node)), path);
    return true;
}

static void prepare_table(struct bench_trial *trial)
{
    floor_copy(trial);
    FILE *table = create_scratch(trial);
    ReloadDoc doc = bench_load(trial->output);
    bench_require(Reload_Select(Reload_DocumentRoot(doc), "**", write_row, table, nullptr),
                  nullptr);
    Reload_FreeDocument(doc);
    fclose(table);
}

static uint64_t run_set_from(struct bench_trial *trial)
{
    return RELOADTOOL(0, "set", "--from", scratch_path(trial));
}

static uint64_t run_diff(struct bench_trial *trial)
{
    return RELOADTOOL(1, "diff", trial->input->path, trial->path);
}

static void prepare_theirs(struct bench_trial *trial)
{
    FILE *theirs = create_scratch(trial);
    write_with_insertion(trial->input, theirs, false);
    fclose(theirs);
}

static uint64_t run_merge(struct bench_trial *trial)
{
    return RELOADTOOL(0, "merge", trial->input->path, trial->path, scratch_path(trial), "-o",
                      trial->output);
}

#define DOCUMENTS "real 1mb siblings"
#define START_FLOOR(workload) {workload, "start and exit", BENCH_FLOOR, .run = start_only}

BENCH_WORKLOADS(
    {"tool-ls", "`reloadtool ls`.", .inputs = "games"},
    {"tool-extract", "`reloadtool extract` into a new folder.", .inputs = "games"},
    {"tool-pack", "`reloadtool pack`.", .inputs = "games"},
    {"tool-check", "`reloadtool check`.", .inputs = DOCUMENTS " 50mb games"},
    {"tool-check-memory", "Its peak resident memory.", .inputs = "50mb text-500mb",
     .measure = BENCH_PEAK_MEMORY, .cases_of = "tool-check"},
    {"tool-get", "`reloadtool get` of a child of the root.", .inputs = DOCUMENTS " 50mb"},
    {"tool-find", "`reloadtool find` that lists every node.", .inputs = DOCUMENTS " game"},
    {"tool-set", "`reloadtool set` of a child of the root.", .inputs = DOCUMENTS " 50mb"},
    {"tool-rm", "`reloadtool rm` of a child of the root.", .inputs = DOCUMENTS},
    {"tool-set-from", "`reloadtool set --from` that changes every integer.", .inputs = DOCUMENTS},
    {"tool-diff", "`reloadtool diff` after one insertion.", .inputs = DOCUMENTS},
    {"tool-merge", "`reloadtool merge` with one insertion on each side.", .inputs = DOCUMENTS})

BENCH_CASES({"tool-ls", "reloadtool", BENCH_OURS, .run = run_ls}, START_FLOOR("tool-ls"),
            {"tool-extract", "reloadtool", BENCH_OURS, run_extract, .prepare = name_scratch,
             .reset = clear_scratch, .release = release_scratch},
            {"tool-extract", "copy", BENCH_FLOOR, .run = floor_copy},
            {"tool-pack", "reloadtool", BENCH_OURS, run_pack, .prepare = prepare_folder,
             .release = release_scratch},
            {"tool-pack", "copy", BENCH_FLOOR, .run = floor_copy},
            {"tool-check", "reloadtool", BENCH_OURS, .run = run_check}, START_FLOOR("tool-check"),
            {"tool-get", "reloadtool", BENCH_OURS, run_get, .format = &with_insertion},
            START_FLOOR("tool-get"), {"tool-find", "reloadtool", BENCH_OURS, .run = run_find},
            START_FLOOR("tool-find"),
            {"tool-set", "reloadtool", BENCH_OURS, run_set, &with_insertion, copy_input,
             .release = release_scratch},
            {"tool-set", "copy", BENCH_FLOOR, .run = floor_copy},
            {"tool-rm", "reloadtool", BENCH_OURS, run_rm, &with_insertion, restore_input,
             .reset = restore_input},
            START_FLOOR("tool-rm"),
            {"tool-set-from", "reloadtool", BENCH_OURS, run_set_from, .prepare = prepare_table,
             .reset = restore_input, .release = release_scratch},
            START_FLOOR("tool-set-from"),
            {"tool-diff", "reloadtool", BENCH_OURS, run_diff, .format = &with_insertion},
            START_FLOOR("tool-diff"),
            {"tool-merge", "reloadtool", BENCH_OURS, run_merge, &with_insertion, prepare_theirs,
             .release = release_scratch},
            START_FLOOR("tool-merge"))
