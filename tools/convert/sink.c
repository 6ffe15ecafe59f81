#include "convert/sink.h"

#include "common/report.h"

void sink_start(struct sink *sink, const ReloadWriter *writer)
{
    sink->next = sink->buffer;
    sink->writer = writer;
    sink->status = RELOAD_OK;
}

void sink_flush(struct sink *sink)
{
    size_t size = (size_t)(sink->next - sink->buffer);
    if (sink->status == RELOAD_OK && size > 0)
        sink->status = sink->writer->write(sink->writer->context, sink->buffer, size);
    sink->next = sink->buffer;
}

ReloadStatus sink_visit(struct sink *sink, ReloadNode node, const ReloadVisitor *visitor,
                        void *context, ReloadError *error)
{
    ReloadDoc document = Reload_GetDocument(node);
    ReloadStatus status = Reload_Visit(node, visitor, context);
    if (status != RELOAD_OK) {
        if (Reload_DocumentStatus(document, error) != status)
            fail(error, status, "%s: %s", Reload_DocumentName(document), Reload_StatusText(status));
        return status;
    }
    sink_string(sink, "\n");
    sink_flush(sink);
    return sink->status;
}

char *put_long_integer(char *out, int64_t integer)
{
    uint64_t magnitude = (uint64_t)integer;
    if (integer < 0) {
        *out++ = '-';
        magnitude = 0 - magnitude;
    }
    char *end = out + 1;
    for (uint64_t power = 10; power <= magnitude; power *= 10)
        end++;
    for (char *digit = end; digit > out; magnitude /= 10)
        *--digit = (char)('0' + magnitude % 10);
    return end;
}

static ReloadStatus put_piece(void *context, const void *bytes, size_t size)
{
    char **out = (char **)context;
    *out = (char *)memcpy(*out, bytes, size) + size;
    return RELOAD_OK;
}

char *put_float(char *out, ReloadValue value)
{
    Reload_PrintValue(value, &(ReloadWriter){put_piece, (void *)&out}, nullptr);
    return out;
}

/* Opens the sink and returns all the room that it has, which is at least SINK_SLACK. */
static size_t open_room(struct sink *sink)
{
    return (size_t)(sink->buffer + sizeof sink->buffer - sink_open(sink));
}

void sink_bytes(struct sink *sink, const char *bytes, size_t size)
{
    while (size > 0) {
        size_t room = open_room(sink);
        size_t piece = size < room ? size : room;
        sink->next = (char *)memcpy(sink->next, bytes, piece) + piece;
        bytes += piece;
        size -= piece;
    }
}

void sink_base64(struct sink *sink, const char *bytes, size_t size)
{
    while (size > 0) {
        size_t room = open_room(sink) / 4 * 3;
        size_t piece = size < room ? size : room;
        sink->next += Reload_EncodeBase64(bytes, piece, sink->next);
        bytes += piece;
        size -= piece;
    }
}

/* Sixteen bytes that the compiler compares at once. Being signed, 0x80 and up are below ' '. */
typedef signed char byte_block __attribute__((vector_size(16)));

#define NEEDS_CARE(bytes, specials)                                                                \
    (((bytes) < ' ') | ((bytes) > '~') | ((bytes) == (specials)[0]) | ((bytes) == (specials)[1]) | \
     ((bytes) == (specials)[2]) | ((bytes) == (specials)[3]))

static bool is_plain_block(const char *bytes, const signed char *specials)
{
    byte_block block;
    memcpy(&block, bytes, sizeof block);
    block = (byte_block)NEEDS_CARE(block, specials);
    uint64_t halves[2];
    memcpy(halves, &block, sizeof halves);
    return (halves[0] | halves[1]) == 0;
}

size_t plain_length(const char *bytes, size_t size, const struct escapes *escapes)
{
    const signed char *specials = (const signed char *)escapes->specials;
    size_t length = 0;
    while (size - length >= sizeof(byte_block) && is_plain_block(bytes + length, specials))
        length += sizeof(byte_block);
    if (length > 0 && size - length < sizeof(byte_block) &&
        is_plain_block(bytes + size - sizeof(byte_block), specials))
        return size;
    while (length < size && !NEEDS_CARE((signed char)bytes[length], specials))
        length++;
    return length;
}

void sink_text(struct sink *sink, const char *bytes, size_t size, bool is_utf8,
               const struct escapes *escapes)
{
    const char *end = bytes + size;
    while (bytes < end) {
        uint32_t code_point = (unsigned char)*bytes;
        size_t used = code_point < 0x80 ? plain_length(bytes, (size_t)(end - bytes), escapes) : 0;
        if (used > 0) {
            sink_bytes(sink, bytes, used);
            bytes += used;
            continue;
        }
        used = is_utf8 ? Reload_DecodeUtf8(bytes, (size_t)(end - bytes), &code_point) : 1;
        char *out = sink_open(sink);
        if (code_point < 0x80 || !Reload_IsPrintable(code_point)) {
            out = escapes->put(out, code_point);
        } else if (is_utf8) {
            out = (char *)memcpy(out, bytes, used) + used;
        } else {
            *out++ = (char)(0xC0 | code_point >> 6);
            *out++ = (char)(0x80 | (code_point & 0x3F));
        }
        sink->next = out;
        bytes += used;
    }
}
