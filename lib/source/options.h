/* The public option structs, with their defaults filled in. */
#ifndef SOURCE_OPTIONS_H
#define SOURCE_OPTIONS_H

#include "base/memory.h"

#include <reload/io.h>

static inline ReloadOptions options_or_defaults(const ReloadOptions *given)
{
    ReloadOptions options = given ? *given : (ReloadOptions){};
    if (!options.max_depth)
        options.max_depth = RELOAD_DEFAULT_MAX_DEPTH;
    if (!options.max_inflated)
        options.max_inflated = RELOAD_DEFAULT_MAX_INFLATED;
    if (!options.whole_read_limit)
        options.whole_read_limit = RELOAD_DEFAULT_WHOLE_READ_LIMIT;
    if (!options.window_size)
        options.window_size = RELOAD_DEFAULT_WINDOW_SIZE;
    if (!options.name)
        options.name = "(input)";
    return options;
}

static inline ReloadSaveOptions save_options_or_defaults(const ReloadSaveOptions *given)
{
    return given ? *given : (ReloadSaveOptions){};
}

static inline struct memory memory_for(const ReloadOptions *options)
{
    return (struct memory){.allocator = options->allocator, .budget = options->memory_budget};
}

#endif
