/* Any bytes as a script of edits, loads and saves, whose results must be those of a plain tree. */
#include "target.h"

#include "model/model.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    model_run(bytes, size, nullptr);
    return 0;
}
