/* The way out: what a producer writes is gathered into large writes, and compressed if asked. */
#ifndef SOURCE_OUTPUT_H
#define SOURCE_OUTPUT_H

#include "base/memory.h"

#include <reload/io.h>

/* What every step of one save shares. */
struct saving {
    ReloadSaveOptions options;
    ReloadOptions reading; /* for the old contents of the target */
    struct memory memory;
    ReloadError error;
};

/* A save's own memory has no budget: running out of that must not keep edits from the disk. */
void saving_begin(struct saving *saving, const ReloadSaveOptions *options,
                  const ReloadOptions *reading);

static inline bool saving_is_cancelled(const struct saving *saving)
{
    return saving->options.cancelled && saving->options.cancelled(saving->options.cancel_context);
}

/* Runs `produce` into `writer`. Any failure, the writer's included, ends up in `saving->error`. */
ReloadStatus output_run(struct saving *saving, ReloadProducer produce, void *context, bool gzip,
                        const ReloadWriter *writer);

#endif
