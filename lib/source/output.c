#include "source/output.h"

#include "base/error.h"
#include "source/gzip.h"
#include "source/options.h"

#include <string.h>

enum { BATCH_SIZE = 256 << 10, CANCEL_INTERVAL = 8 << 20 };

struct batch {
    struct saving *saving;
    const ReloadWriter *writer;
    char *bytes;
    size_t size;
    ReloadStatus status; /* sticks, in case a producer ignores it */
};

void saving_begin(struct saving *saving, const ReloadSaveOptions *options,
                  const ReloadOptions *reading)
{
    saving->options = save_options_or_defaults(options);
    saving->reading = options_or_defaults(reading);
    saving->memory = memory_for(&saving->reading);
    saving->error.status = RELOAD_OK;
}

static void pass_on(struct batch *batch, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size && batch->status == RELOAD_OK; done += CANCEL_INTERVAL) {
        if (saving_is_cancelled(batch->saving))
            batch->status = RELOAD_ERROR_CANCELLED;
        else
            batch->status = batch->writer->write(batch->writer->context, bytes + done,
                                                 MINIMUM(size - done, CANCEL_INTERVAL));
    }
}

/* Every write starts at a multiple of the batch size, which lets the kernel use large pages. */
static ReloadStatus write_batched(void *context, const void *data, size_t size)
{
    struct batch *batch = context;
    const char *bytes = data;
    while (size) {
        size_t taken = size - size % BATCH_SIZE;
        if (!batch->size && taken) {
            pass_on(batch, bytes, taken);
        } else {
            taken = MINIMUM(size, BATCH_SIZE - batch->size);
            memcpy(batch->bytes + batch->size, bytes, taken);
            batch->size = (batch->size + taken) % BATCH_SIZE;
            if (!batch->size)
                pass_on(batch, batch->bytes, BATCH_SIZE);
        }
        bytes += taken;
        size -= taken;
    }
    return batch->status;
}

ReloadStatus output_run(struct saving *saving, ReloadProducer produce, void *context, bool gzip,
                        const ReloadWriter *writer)
{
    struct batch batch = {.saving = saving, .writer = writer};
    batch.bytes = memory_allocate(&saving->memory, BATCH_SIZE);
    if (!batch.bytes)
        return memory_failure(&saving->memory, &saving->error);

    ReloadWriter batched = {write_batched, &batch};
    saving->error.status = RELOAD_OK;
    ReloadStatus status =
        gzip ? gzip_produce(produce, context, &batched, &saving->memory, &saving->error)
             : produce(context, &batched, &saving->error);
    if (status == RELOAD_OK)
        pass_on(&batch, batch.bytes, batch.size);
    memory_free(&saving->memory, batch.bytes, BATCH_SIZE);

    if (batch.status != RELOAD_OK)
        return error_set(&saving->error, batch.status, "cannot write: %s",
                         Reload_StatusText(batch.status));
    return saving->error.status == status ? status : error_from_status(&saving->error, status);
}
