#include <reload/reload.h>

#include <stdio.h>

static ReloadStatus write_stream(void *stream, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size ? RELOAD_OK : RELOAD_ERROR_IO;
}

int main()
{
    ReloadError error;
    ReloadDoc doc =
        Reload_ParseText("shop 3 { name Café; price 0x10 }", RELOAD_TERMINATED, nullptr, &error);
    ReloadStatus status = Reload_DocumentStatus(doc, nullptr);
    if (status == RELOAD_OK) {
        ReloadWriter writer = {write_stream, stdout};
        status = Reload_PrintText(Reload_DocumentRoot(doc), &writer, nullptr, &error);
    }
    if (status != RELOAD_OK)
        fprintf(stderr, "%s\n", error.message);
    Reload_FreeDocument(doc);
    return status != RELOAD_OK;
}
