/* Documents inside a game's archive. */
#include "floors.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static void heroes_path(char path[PATH_MAX], const char *game)
{
    snprintf(path, PATH_MAX, "%s/heroes.reld", game);
}

static uint64_t open_lump(struct bench_trial *trial)
{
    char path[PATH_MAX];
    heroes_path(path, trial->path);
    return Reload_FreeDocument(bench_open(path));
}

/* An archive has no index, and the last lump of a name counts, so every header must be seen. */
static uint64_t read_lump_headers(struct bench_trial *trial)
{
    uint8_t header[RELOAD_MAX_LUMP_NAME + 5];
    int file = open(trial->path, O_RDONLY);
    off_t offset = 0;
    while (file >= 0 && pread(file, header, sizeof header, offset) > 0) {
        const uint8_t *size = header + strnlen((char *)header, RELOAD_MAX_LUMP_NAME) + 1;
        offset += size + 4 - header + (size[1] << 24 | size[0] << 16 | size[3] << 8 | size[2]);
    }
    if (file < 0 || (uint64_t)offset != trial->input->size)
        bench_fail("cannot read %s", trial->path);
    close(file);
    return 0;
}

static uint64_t load_every_document(struct bench_trial *trial)
{
    ReloadError error;
    ReloadArchive archive = Reload_OpenArchive(trial->path, nullptr, &error);
    if (!Reload_IsArchive(archive))
        bench_fail("%s", error.message);
    for (size_t i = 0; i < Reload_NumLumps(archive); i++) {
        bool is_document;
        bench_require(Reload_IsDocumentLump(archive, i, &is_document, &error), &error);
        if (is_document) {
            ReloadDoc doc = Reload_LoadLump(archive, i, &(ReloadOptions){.no_delay = true}, &error);
            bench_require(Reload_FreeDocument(doc), &error);
        }
    }
    return Reload_CloseArchive(archive);
}

static void copy_game(struct bench_trial *trial)
{
    floor_copy(trial);
    char path[PATH_MAX];
    heroes_path(path, trial->path);
    trial->doc = bench_load(path);
}

static uint64_t save_lump(struct bench_trial *trial)
{
    char path[PATH_MAX];
    heroes_path(path, trial->output);
    ReloadError error;
    ReloadSaveOptions options = {.no_sync = true};
    bench_require(Reload_SaveDocument(trial->doc, path, &options, &error), &error);
    return 0;
}

static uint64_t replace_by_copy(struct bench_trial *trial)
{
    size_t size;
    char *bytes = bench_read_file(trial->path, &size);
    bench_replace_file(trial->output, bytes, size);
    free(bytes);
    return 0;
}

BENCH_WORKLOADS({"lump-open", "Open `game.rpg/heroes.reld` and close it.", .inputs = "games"},
                {"lump-loadall", "Open a game once, and load and free each of its documents.",
                 .inputs = "games"},
                {"lump-save", "Save one document into a game, without fsync.", .inputs = "games"},
                {"lump-save-memory", "What that adds to the peak resident memory of a new process.",
                 .inputs = "game-50mb game-500mb", .measure = BENCH_PEAK_MEMORY,
                 .cases_of = "lump-save"})

BENCH_CASES({"lump-open", "libreload", BENCH_OURS, .run = open_lump},
            {"lump-open", "read each header", BENCH_FLOOR, .run = read_lump_headers},
            {"lump-loadall", "libreload", BENCH_OURS, .run = load_every_document},
            {"lump-loadall", "read", BENCH_FLOOR, .run = floor_read},
            {"lump-save", "libreload", BENCH_OURS, save_lump, .prepare = copy_game},
            {"lump-save", "read + write + rename", BENCH_FLOOR, .run = replace_by_copy})
