/* The inputs, and the cache of generated files. */
#include "harness.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr size_t MEGABYTE = 1'000'000;

static struct source sources[] = {
    {"heroes", "real", .corpus_path = "autotest.rpgdir/heroes.reld"},
    {"median", "real", .corpus_path = "../loose/battle_layout.slice"},
    {"enemies", "real", .corpus_path = "vikings.rpgdir/enemies.rgfx"},
    {"text-1mb", "1mb", .shape = shape_text, MEGABYTE},
    {"deep-1mb", "1mb", .shape = shape_deep, MEGABYTE},
    {"sprites-1mb", "1mb", .shape = shape_sprites, MEGABYTE},
    {"text-50mb", "50mb", .shape = shape_text, 50 * MEGABYTE},
    {"deep-50mb", "50mb", .shape = shape_deep, 50 * MEGABYTE},
    {"sprites-50mb", "50mb", .shape = shape_sprites, 50 * MEGABYTE},
    {"text-500mb", "500mb", .shape = shape_text, 500 * MEGABYTE, .on_request = true},
    {"siblings-100k", "siblings", .shape = shape_siblings, 100000},
    {"siblings-1m", "untuned", .shape = shape_siblings, 1000000, .on_request = true},
    {"siblings-10m", "untuned", .shape = shape_siblings, 10000000, .on_request = true},
    {"names-3k", "untuned", .shape = shape_names, 3000, .on_request = true},
    {"names-30k", "untuned", .shape = shape_names, 30000, .on_request = true},
    {"nested-1mb", "untuned", .shape = shape_nested, MEGABYTE, .on_request = true},
    {"nested-10mb", "untuned", .shape = shape_nested, 10 * MEGABYTE, .on_request = true},
    {"tiny-200b", "untuned", .shape = shape_deep, 100, .on_request = true},
    {"tiny-2kb", "untuned", .shape = shape_deep, 1800, .on_request = true},
    {"game", "games", .corpus_path = "test.rpg"},
    {"game-50mb", "games", .amount = 50},
    {"game-500mb", "games", .amount = 500, .on_request = true},
};

struct source *source_at(size_t index)
{
    return index < COUNT_OF(sources) ? &sources[index] : nullptr;
}

static ReloadDoc generate(void (*shape)(ReloadNode, size_t), size_t amount)
{
    ReloadDoc doc = Reload_CreateDocument(nullptr, nullptr);
    ReloadNode root = Reload_CreateNode(doc, "root");
    bench_require(Reload_SetRootNode(doc, root), nullptr);
    shape(root, amount);
    return doc;
}

static void write_document(const struct source *source, FILE *file)
{
    ReloadError error;
    ReloadWriter writer = bench_file_writer(file);
    ReloadDoc doc = generate(source->shape, source->amount);
    bench_require(Reload_SaveDocumentToWriter(doc, &writer, nullptr, &error), &error);
    Reload_FreeDocument(doc);
}

/* Documents of a tenth of a megabyte each. The last is HEROES.RELD, as far in as it can be. */
static void write_game(const struct source *source, FILE *file)
{
    ReloadError error;
    ReloadWriter writer = bench_file_writer(file);
    ReloadDoc doc = generate(shape_text, MEGABYTE / 10);
    void *bytes;
    size_t size;
    bench_require(Reload_SaveDocumentToMemory(doc, &bytes, &size, nullptr, &error), &error);
    for (size_t left = source->amount * 10; left > 0; left--) {
        char *name = left > 1 ? formatted("MAP%zu.RELD", left) : formatted("HEROES.RELD");
        bench_require(Reload_WriteLumpHeader(&writer, name, size, &error), &error);
        fwrite(bytes, 1, size, file);
        free(name);
    }
    Reload_FreeBytes(bytes);
    Reload_FreeDocument(doc);
}

/* A file takes its name only once it is whole, so that an interrupted run spoils no later one. */
static FILE *begin_cached_file(const char *path)
{
    if (access(path, R_OK) == 0)
        return nullptr;
    fprintf(stderr, "bench: writing %s\n", path);
    return create_file(BENCH_CACHE "/unfinished");
}

static void finish_cached_file(FILE *file, const char *path)
{
    close_file(file);
    if (rename(BENCH_CACHE "/unfinished", path) != 0)
        bench_fail("cannot create %s", path);
}

static char *generated_path(const struct source *source)
{
    char *path = formatted("%s/%s.%s", BENCH_CACHE, source->name, source->shape ? "reld" : "rpg");
    FILE *file = begin_cached_file(path);
    if (file) {
        (source->shape ? write_document : write_game)(source, file);
        finish_cached_file(file, path);
    }
    return path;
}

/* A copy lies beside the peers' files, so that all have one file system and as long a path. */
static char *copied_path(const struct source *source)
{
    const char *data = getenv("RELOAD_TEST_DATA");
    char *original =
        formatted("%s/corpus/games/%s", data ? data : BENCH_TEST_DATA, source->corpus_path);
    char *path = nullptr;
    if (access(original, R_OK) == 0) {
        path = formatted("%s/%s%s", BENCH_CACHE, source->name, strrchr(original, '.'));
        FILE *file = begin_cached_file(path);
        if (file) {
            size_t size;
            char *bytes = bench_read_file(original, &size);
            fwrite(bytes, 1, size, file);
            free(bytes);
            finish_cached_file(file, path);
        }
    }
    free(original);
    return path;
}

bool locate_input(struct source *source)
{
    struct bench_input *input = &source->input;
    mkdir(BENCH_CACHE, 0777);
    if (!input->path)
        input->path = source->corpus_path ? copied_path(source) : generated_path(source);
    struct stat status;
    if (!input->path || stat(input->path, &status) != 0)
        return false;
    input->name = source->name;
    input->size = (uint64_t)status.st_size;
    return true;
}

static ReloadVisitAction count_node(void *context, const ReloadEntry *entry)
{
    struct bench_input *input = context;
    input->nodes++;
    if (entry->depth > input->depth)
        input->depth = entry->depth;
    return RELOAD_VISIT_CONTINUE;
}

void count_nodes(struct bench_input *input)
{
    ReloadError error;
    ReloadFileKind kind;
    bench_require(Reload_IdentifyFile(input->path, &kind, &error), &error);
    if (input->nodes || kind != RELOAD_FILE_DOCUMENT)
        return;
    ReloadDoc doc = bench_open(input->path);
    ReloadVisitor counter = {.enter = count_node, .skip_strings = true};
    bench_require(Reload_Visit(Reload_DocumentRoot(doc), &counter, input), nullptr);
    Reload_FreeDocument(doc);
}

char *path_in_format(const struct bench_input *input, const struct bench_format *format)
{
    if (!format)
        return formatted("%s", input->path);
    char *path = formatted("%s/%s.%s", BENCH_CACHE, input->name, format->extension);
    FILE *file = begin_cached_file(path);
    if (file) {
        format->write(input, file);
        finish_cached_file(file, path);
    }
    return path;
}

char *output_path(size_t index)
{
    return formatted("%s/output-%ld-%zu", BENCH_CACHE, (long)getpid(), index);
}
