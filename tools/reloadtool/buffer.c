#include "reloadtool/buffer.h"

#include "reloadtool/commands.h"

#include "common/output.h"

#include <stdarg.h>

[[noreturn]] static void out_of_memory()
{
    report("out of memory");
    exit(EXIT_TROUBLE);
}

void *or_exit(void *block)
{
    if (!block)
        out_of_memory();
    return block;
}

char *reserve(struct blob *blob, size_t room)
{
    if (!blob_reserve(blob, room))
        out_of_memory();
    return blob->data + blob->size;
}

void truncate_to(struct blob *blob, size_t size)
{
    blob->size = size;
    *reserve(blob, 0) = '\0';
}

void append(struct blob *blob, const void *bytes, size_t size)
{
    if (blob_append(blob, bytes, size) != RELOAD_OK)
        out_of_memory();
}

void append_text(struct blob *blob, const char *text)
{
    append(blob, text, strlen(text));
}

void append_format(struct blob *blob, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    (void)vsnprintf(reserve(blob, size), size + 1, format, arguments);
    va_end(arguments);
    blob->size += size;
}

static ReloadStatus write_to_blob(void *blob, const void *bytes, size_t size)
{
    append(blob, bytes, size);
    return RELOAD_OK;
}

ReloadWriter writer_to(struct blob *blob)
{
    return (ReloadWriter){write_to_blob, blob};
}

void append_escaped(struct blob *blob, const char *text, size_t size, const char *kept)
{
    const ReloadWriter writer = writer_to(blob);
    write_escaped(&writer, text, size, kept);
}

void append_value(struct blob *blob, ReloadValue value)
{
    const ReloadWriter writer = writer_to(blob);
    Reload_PrintValue(value, &writer, nullptr);
}

void append_node_path(struct blob *blob, ReloadNode node)
{
    char *end = reserve(blob, 0);
    size_t room = blob->capacity - blob->size;
    size_t size = Reload_GetNodePath(node, end, room);
    if (size >= room)
        size = Reload_GetNodePath(node, reserve(blob, size), size + 1);
    if (size == 0)
        out_of_memory();
    blob->size += size;
}

void print_and_clear(struct blob *blob)
{
    standard_output.write(standard_output.context, blob->data, blob->size);
    truncate_to(blob, 0);
}
