/* Compressed documents, against zlib alone. */
#include "bench.h"

#include <stdlib.h>
#include <zlib.h>

static void write_gzip(const struct bench_input *input, FILE *file)
{
    ReloadError error;
    ReloadWriter writer = bench_file_writer(file);
    ReloadSaveOptions options = {.gzip = true};
    ReloadDoc doc = bench_open(input->path);
    bench_require(Reload_SaveDocumentToWriter(doc, &writer, &options, &error), &error);
    Reload_FreeDocument(doc);
}

static const struct bench_format gzip_format = {"reld.gz", write_gzip};

static uint64_t load_gzip(struct bench_trial *trial)
{
    return Reload_FreeDocument(bench_load(trial->path));
}

static uint64_t inflate_only(struct bench_trial *trial)
{
    size_t size = trial->input->size;
    char *bytes = malloc(size);
    gzFile file = gzopen(trial->path, "rb");
    if (!bytes || !file || gzbuffer(file, 1 << 17) != 0 || gzfread(bytes, size, 1, file) != 1)
        bench_fail("cannot inflate %s", trial->path);
    gzclose(file);
    free(bytes);
    return 0;
}

static uint64_t save_gzip(struct bench_trial *trial)
{
    ReloadError error;
    ReloadSaveOptions options = {.no_sync = true, .gzip = true};
    bench_require(Reload_SaveDocument(trial->doc, trial->output, &options, &error), &error);
    return 0;
}

static uint64_t deflate_only(struct bench_trial *trial)
{
    gzFile file = gzopen(trial->output, "wb");
    if (!file || gzbuffer(file, 1 << 17) != 0 ||
        gzfwrite(trial->state, trial->input->size, 1, file) != 1 || gzclose(file) != Z_OK)
        bench_fail("cannot deflate %s", trial->path);
    return 0;
}

BENCH_WORKLOADS({"gzip-loadall", "Build the whole tree from a gzipped file, and free it.",
                 .inputs = "real 1mb text-50mb"},
                {"gzip-save", "Write a loaded tree to a new gzipped file, without fsync.",
                 .inputs = "real 1mb"})

BENCH_CASES({"gzip-loadall", "libreload", BENCH_OURS, load_gzip, .format = &gzip_format},
            {"gzip-loadall", "zlib", BENCH_FLOOR, inflate_only, .format = &gzip_format},
            {"gzip-save", "libreload", BENCH_OURS, save_gzip, .prepare = bench_load_document,
             .reset = bench_remove_output},
            {"gzip-save", "zlib", BENCH_FLOOR, deflate_only, .prepare = bench_keep_bytes,
             .reset = bench_remove_output, .release = bench_free_state})
