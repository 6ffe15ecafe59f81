#include "support/modes.h"

#include "support/data.h"
#include "support/require.h"

#include <reload/node.h>

#include <string.h>

const struct load_mode load_modes[LOAD_MODES] = {
    {"lazy", FROM_PATH, MODE_LAZY, false},
    {"branch", FROM_PATH, MODE_BRANCH, false},
    {"load-all", FROM_PATH, MODE_LOAD_ALL, false},
    {"no-delay", FROM_PATH, MODE_NO_DELAY, false},
    {"memory", FROM_MEMORY, MODE_LAZY, false},
    {"memory, no-delay", FROM_MEMORY, MODE_NO_DELAY, false},
    {"callbacks", FROM_CALLBACKS, MODE_LAZY, false},
    {"lazy, tiny window", FROM_PATH, MODE_LAZY, true},
    {"branch, tiny window", FROM_PATH, MODE_BRANCH, true},
    {"load-all, tiny window", FROM_PATH, MODE_LOAD_ALL, true},
    {"no-delay, tiny window", FROM_PATH, MODE_NO_DELAY, true},
    {"callbacks, tiny window", FROM_CALLBACKS, MODE_LAZY, true},
    {"callbacks, load-all, tiny window", FROM_CALLBACKS, MODE_LOAD_ALL, true},
};

static ReloadStatus read_block(void *context, uint64_t offset, void *buffer, size_t size)
{
    if (size)
        memcpy(buffer, (const char *)context + offset, size);
    return RELOAD_OK;
}

static ReloadDoc open_source(enum mode_source source, const char *path, ReloadOptions *options,
                             ReloadError *error)
{
    if (source == FROM_PATH)
        return Reload_LoadDocument(path, options, error);
    struct bytes bytes = test_read_file_or_lump(path);
    options->name = path;
    if (source == FROM_CALLBACKS) {
        ReloadReader reader = {read_block, free, bytes.data, bytes.size};
        return Reload_LoadDocumentFromReader(&reader, options, error);
    }
    ReloadDoc doc = Reload_LoadDocumentFromMemory(bytes.data, bytes.size, options, error);
    bytes_free(&bytes);
    return doc;
}

ReloadDoc load_in_mode(const struct load_mode *mode, const char *path, const ReloadOptions *options,
                       ReloadError *error)
{
    ReloadOptions chosen = options ? *options : (ReloadOptions){};
    chosen.no_delay = mode->extent == MODE_NO_DELAY;
    if (mode->tiny_window) {
        chosen.whole_read_limit = RELOAD_NO_WHOLE_READS;
        chosen.window_size = TINY_WINDOW;
    }
    ReloadDoc doc = open_source(mode->source, path, &chosen, error);
    if (mode->extent == MODE_BRANCH)
        Reload_GetFirstChildEx(Reload_DocumentRoot(doc), RELOAD_LOAD_BRANCH);
    else if (mode->extent == MODE_LOAD_ALL)
        Reload_LoadAllAndClose(doc);
    return doc;
}
