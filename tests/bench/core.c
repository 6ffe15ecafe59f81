/* The core workloads: loading and saving, through libreload and through every peer. */
#include "libraries/library.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define DOCUMENTS "real 1mb 50mb untuned"

BENCH_WORKLOADS(
    {"open",
     "Open a file, reach the root and close. The peers that are missing must read it all first.",
     .inputs = DOCUMENTS " 500mb"},
    {"pick",
     "Open a file, add up the integers and string sizes of its middle record and close. libreload "
     "shows the better of a lazy walk and Reload_LoadBranch.",
     .inputs = DOCUMENTS " 500mb", .charted = true},
    {"walk",
     "Open a file, lazily where a library can, add up the integers and string sizes of all nodes "
     "and close.",
     .inputs = DOCUMENTS, .per_node = true, .charted = true},
    {"loadall",
     "Build the whole tree from a file, and free it. msgpack-c may leave strings unread in a "
     "mapped file, and pugixml leaves numbers as text.",
     .inputs = DOCUMENTS " 500mb", .per_node = true, .charted = true},
    {"first-load", "The same as the first thing that a new process does, page faults included.",
     .inputs = DOCUMENTS, .measure = BENCH_FIRST_TIME, .cases_of = "loadall", .per_node = true,
     .charted = true},
    {"memory", "What loading the whole tree adds to the peak resident memory of a new process.",
     .inputs = "1mb 50mb 500mb siblings-1m siblings-10m names-30k nested-10mb",
     .measure = BENCH_PEAK_MEMORY, .cases_of = "loadall", .per_node = true},
    {"serialize", "Write a loaded tree to a new block of memory.", .inputs = DOCUMENTS,
     .per_node = true, .charted = true},
    {"save",
     "Write a loaded tree to a new file, without fsync. libreload writes a temporary file and "
     "renames it; the peers write the target directly, which is less work and less safe.",
     .inputs = DOCUMENTS, .charted = true},
    {"replace",
     "Save over an existing file, without fsync. Here all write a temporary file and rename it.",
     .inputs = "real 1mb"})

/* A library, and how its files get into memory. */
struct contender {
    const struct library *library;
    bool maps;
};

struct loaded {
    struct library_file file;
    void *tree;
};

static const struct library *library_of(const struct bench_trial *trial)
{
    return ((const struct contender *)trial->context)->library;
}

static struct library_file open_file(const struct contender *contender, const char *path)
{
    struct library_file file = {.path = path};
    if (contender->maps) {
        struct stat status;
        int descriptor = open(path, O_RDONLY);
        if (descriptor < 0 || fstat(descriptor, &status) != 0)
            bench_fail("cannot open %s", path);
        file.size = (size_t)status.st_size;
        file.bytes = mmap(nullptr, file.size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        if (file.bytes == MAP_FAILED)
            bench_fail("cannot map %s", path);
        close(descriptor);
    } else if (contender->library->role == BENCH_PEER) {
        file.bytes = bench_read_file(path, &file.size);
    }
    return file;
}

static void close_file(const struct contender *contender, const struct library_file *file)
{
    if (contender->maps)
        munmap(file->bytes, file->size);
    else
        free(file->bytes);
}

static struct loaded load(const struct bench_trial *trial, const char *path)
{
    struct loaded loaded = {.file = open_file(trial->context, path)};
    loaded.tree = library_of(trial)->load(&loaded.file);
    return loaded;
}

static void unload(const struct bench_trial *trial, const struct loaded *loaded)
{
    library_of(trial)->unload(loaded->tree);
    close_file(trial->context, &loaded->file);
}

static uint64_t sum_loaded(const struct bench_trial *trial, const char *path)
{
    struct loaded loaded = load(trial, path);
    uint64_t sum = library_of(trial)->sum_tree(loaded.tree);
    unload(trial, &loaded);
    return sum;
}

static void check_depth(struct bench_trial *trial)
{
    size_t max_depth = library_of(trial)->max_depth;
    trial->unable = max_depth && trial->input->depth > max_depth;
}

static uint64_t run_open(struct bench_trial *trial)
{
    struct library_file file = open_file(trial->context, trial->path);
    bool found = library_of(trial)->has_root(&file);
    close_file(trial->context, &file);
    return found;
}

static void add_step(struct library_route *route, ReloadNode parent, size_t child)
{
    route->steps[route->length].child = child;
    route->steps[route->length++].member = child + (Reload_NodeType(parent) != RELOAD_NULL);
}

/* The records are the root's children, except in a sprite file. */
static void plan_route(struct bench_trial *trial)
{
    struct library_route *route = trial->state = bench_allocate(sizeof *route);
    ReloadDoc doc = bench_open(trial->input->path);
    ReloadNode records = Reload_DocumentRoot(doc);
    size_t index = 0;
    for (ReloadNode node = Reload_GetFirstChild(records); Reload_IsNode(node); index++) {
        if (strcmp(Reload_NodeName(node), "spritesets") == 0) {
            add_step(route, records, index);
            records = node;
            break;
        }
        node = Reload_NextSibling(node);
    }
    add_step(route, records, Reload_NumChildren(records) / 2);
    Reload_FreeDocument(doc);
}

static void plan_route_at_once(struct bench_trial *trial)
{
    plan_route(trial);
    ((struct library_route *)trial->state)->at_once = true;
}

static uint64_t run_pick(struct bench_trial *trial)
{
    struct library_file file = open_file(trial->context, trial->path);
    uint64_t sum = library_of(trial)->sum_record(&file, trial->state);
    close_file(trial->context, &file);
    return sum;
}

static uint64_t sum_input(struct bench_trial *trial)
{
    return sum_loaded(trial, trial->path);
}

static uint64_t run_walk(struct bench_trial *trial)
{
    struct library_file file = open_file(trial->context, trial->path);
    uint64_t sum = library_of(trial)->sum_file(&file);
    close_file(trial->context, &file);
    return sum;
}

static uint64_t run_loadall(struct bench_trial *trial)
{
    struct loaded loaded = load(trial, trial->path);
    unload(trial, &loaded);
    return 0;
}

static void keep_tree(struct bench_trial *trial)
{
    check_depth(trial);
    if (!trial->unable) {
        struct loaded *loaded = trial->state = bench_allocate(sizeof *loaded);
        *loaded = load(trial, trial->path);
    }
}

static void free_tree(struct bench_trial *trial)
{
    unload(trial, trial->state);
    free(trial->state);
}

static void *tree_of(const struct bench_trial *trial)
{
    return ((const struct loaded *)trial->state)->tree;
}

static uint64_t run_serialize(struct bench_trial *trial)
{
    uint64_t size = 0;
    ReloadWriter writer = bench_counting_writer(&size);
    library_of(trial)->serialize(tree_of(trial), &writer);
    return size;
}

static ReloadStatus write_whole_file(void *path, const void *bytes, size_t size)
{
    bench_write_file(path, bytes, size);
    return RELOAD_OK;
}

static ReloadStatus replace_whole_file(void *path, const void *bytes, size_t size)
{
    bench_replace_file(path, bytes, size);
    return RELOAD_OK;
}

static void serialize_to_output(const struct bench_trial *trial,
                                ReloadStatus (*store)(void *path, const void *bytes, size_t size))
{
    library_of(trial)->serialize(tree_of(trial), &(ReloadWriter){store, (char *)trial->output});
}

static uint64_t sum_output(struct bench_trial *trial)
{
    return sum_loaded(trial, trial->output);
}

static uint64_t sum_serialized(struct bench_trial *trial)
{
    serialize_to_output(trial, write_whole_file);
    return sum_output(trial);
}

static uint64_t run_save(struct bench_trial *trial)
{
    if (library_of(trial)->save)
        library_of(trial)->save(tree_of(trial), trial->output);
    else
        serialize_to_output(trial, write_whole_file);
    return 0;
}

static uint64_t run_replace(struct bench_trial *trial)
{
    if (library_of(trial)->save)
        return run_save(trial);
    serialize_to_output(trial, replace_whole_file);
    return 0;
}

static void add_case(const struct contender *contender, struct bench_case bench_case)
{
    bench_case.name = contender->library->name;
    bench_case.role = contender->library->role;
    bench_case.format = contender->library->format;
    bench_case.context = contender;
    bench_add_cases(&bench_case, 1);
}

static void add_contender(const struct contender *contender)
{
    const struct library *library = contender->library;
    if (library->has_root)
        add_case(contender, (struct bench_case){"open", .run = run_open});
    if (library->sum_record)
        add_case(contender, (struct bench_case){"pick", .run = run_pick, .prepare = plan_route,
                                                .release = bench_free_state});
    if (library->sum_record && library->role == BENCH_OURS)
        add_case(contender,
                 (struct bench_case){"pick", .run = run_pick, .prepare = plan_route_at_once,
                                     .release = bench_free_state});
    add_case(contender, (struct bench_case){"walk", .run = library->sum_file ? run_walk : sum_input,
                                            .prepare = check_depth});
    if (library->load)
        add_case(contender, (struct bench_case){"loadall", .run = run_loadall,
                                                .prepare = check_depth, .verify = sum_input});
    if (!library->serialize || contender->maps)
        return;
    add_case(contender, (struct bench_case){"serialize", .run = run_serialize, .prepare = keep_tree,
                                            .release = free_tree, .verify = sum_serialized});
    add_case(contender, (struct bench_case){"save", .run = run_save, .prepare = keep_tree,
                                            .reset = bench_remove_output, .release = free_tree,
                                            .verify = sum_output});
    add_case(contender, (struct bench_case){"replace", .run = run_replace, .prepare = keep_tree,
                                            .release = free_tree, .verify = sum_output});
}

[[gnu::constructor]] static void add_contenders()
{
    /* Where a library can read a mapped file, the better of the two ways is shown. */
    static const struct contender contenders[] = {
        {&libreload_inlined, false},  {&libreload_called, false},
        {&libreload_visiting, false}, {&peer_msgpack, false},
        {&peer_msgpack, true},        {&peer_bson, false},
        {&peer_bson, true},           {&peer_flexbuffers, false},
        {&peer_flexbuffers, true},    {&peer_simdjson_on_demand, false},
        {&peer_simdjson_dom, false},  {&peer_pugixml, false},
    };
    for (size_t i = 0; i < sizeof contenders / sizeof contenders[0]; i++)
        add_contender(&contenders[i]);
}
