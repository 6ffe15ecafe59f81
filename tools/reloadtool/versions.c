#include "reloadtool/versions.h"

#include "common/report.h"

static const char *describe_kind(const struct input *input)
{
    return input->kind == RELOAD_FILE_ARCHIVE ? "a whole game" : "one document";
}

ReloadStatus open_versions(struct input *inputs, char **paths, size_t count, ReloadError *error)
{
    bool has_read_input = false;
    for (size_t i = 0; i < count; i++) {
        if (is_standard_stream(paths[i]) && has_read_input)
            return fail(error, RELOAD_ERROR_ARGUMENT, "only one file can be standard input");
        has_read_input |= is_standard_stream(paths[i]);
        ReloadStatus status = input_open_any(&inputs[i], paths[i], nullptr, error);
        if (status != RELOAD_OK)
            return status;
        if (inputs[i].kind != inputs[0].kind)
            return fail(error, RELOAD_ERROR_ARGUMENT, "%s is %s, but %s is %s", inputs[0].name,
                        describe_kind(&inputs[0]), inputs[i].name, describe_kind(&inputs[i]));
    }
    return RELOAD_OK;
}

void close_versions(struct input *inputs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        input_release(&inputs[i]);
}

bool next_lump_pair(struct lump_pairs *pairs)
{
    size_t first_count = Reload_NumLumps(pairs->first_game);
    while (pairs->position < first_count) {
        pairs->first = lump_at(pairs->first_game, pairs->position++);
        pairs->second = lump_named(pairs->second_game, pairs->first.name);
        if (!lump_is_hidden(&pairs->first))
            return true;
    }
    while (pairs->position < first_count + Reload_NumLumps(pairs->second_game)) {
        pairs->second = lump_at(pairs->second_game, pairs->position++ - first_count);
        pairs->first = lump_named(pairs->first_game, pairs->second.name);
        if (!pairs->first.exists && !lump_is_hidden(&pairs->second))
            return true;
    }
    return false;
}
