/* The format read in the most direct way, to judge the library's verdict on damaged input. */
#include "support/tally.h"

#include "support/require.h"

#include <reload/document.h>

enum { HEADER_SIZE = 13, LONGEST_VLI = 10 };

struct decoder {
    const char *bytes;
    size_t position, end;
    bool failed;
    ReloadValue *names;
    size_t name_count;
    struct tally tally;
};

static bool has_room(struct decoder *decoder, uint64_t size)
{
    decoder->failed |= size > decoder->end - decoder->position;
    return !decoder->failed;
}

static uint64_t read_unsigned(struct decoder *decoder, size_t width)
{
    uint64_t number = 0;
    for (size_t i = 0; i < width && has_room(decoder, 1); i++)
        number |= (uint64_t)(uint8_t)decoder->bytes[decoder->position++] << 8 * i;
    return number;
}

/* No field that is a VLI may be negative. */
static uint64_t read_vli(struct decoder *decoder)
{
    uint64_t byte = read_unsigned(decoder, 1);
    uint64_t number = byte & 0x3F;
    decoder->failed |= (byte & 0x40) != 0;
    for (int used = 1; byte & 0x80 && used < LONGEST_VLI; used++) {
        byte = read_unsigned(decoder, 1);
        number |= (byte & 0x7F) << (7 * used - 1);
        decoder->failed |= used == LONGEST_VLI - 1 && byte > 1;
    }
    return decoder->failed ? 0 : number;
}

static ReloadValue read_string(struct decoder *decoder)
{
    uint64_t size = read_vli(decoder);
    if (!has_room(decoder, size))
        return Reload_String("");
    decoder->position += size;
    return Reload_Bytes(decoder->bytes + decoder->position - size, size);
}

static ReloadValue read_value(struct decoder *decoder)
{
    uint64_t type = read_unsigned(decoder, 1);
    decoder->failed |= type > 6;
    if (type == 0 || type > 6)
        return Reload_Null();
    if (type == 6)
        return read_string(decoder);
    size_t width = type == 5 ? 8 : (size_t)1 << (type - 1);
    uint64_t sign = UINT64_C(1) << (8 * width - 1);
    ReloadValue value = Reload_Integer((int64_t)((read_unsigned(decoder, width) ^ sign) - sign));
    value.type = type == 5 ? RELOAD_FLOAT : RELOAD_INTEGER;
    return value;
}

static void read_node(struct decoder *decoder, size_t depth)
{
    size_t outer_end = decoder->end;
    uint64_t size = read_unsigned(decoder, 4);
    decoder->failed |= depth > RELOAD_DEFAULT_MAX_DEPTH;
    if (!has_room(decoder, size))
        return;
    decoder->end = decoder->position + size;
    uint64_t name = read_vli(decoder);
    ReloadValue value = read_value(decoder);
    uint64_t child_count = read_vli(decoder);
    decoder->failed |= name > decoder->name_count;
    if (decoder->failed)
        return;
    tally_add(&decoder->tally, decoder->names[name].string, decoder->names[name].size, value,
              child_count);
    for (uint64_t i = 0; i < child_count && !decoder->failed; i++)
        read_node(decoder, depth + 1);
    decoder->failed |= decoder->position != decoder->end;
    decoder->end = outer_end;
}

static void read_names(struct decoder *decoder)
{
    uint64_t count = read_vli(decoder);
    decoder->failed |= count > RELOAD_MAX_NAMES;
    decoder->name_count = decoder->failed ? 0 : count;
    decoder->names = calloc(decoder->name_count + 1, sizeof *decoder->names);
    REQUIRE(decoder->names);
    for (size_t i = 1; i <= decoder->name_count; i++) {
        decoder->names[i] = read_string(decoder);
        decoder->failed |= memchr(decoder->names[i].string, 0, decoder->names[i].size) != nullptr;
    }
}

struct tally tally_by_decoding(const void *document, size_t size)
{
    static const char start[] = {'R', 'E', 'L', 'D', 1, HEADER_SIZE, 0, 0, 0};
    struct tally refusal = {.status = RELOAD_ERROR_CORRUPT};
    if (size < HEADER_SIZE || memcmp(document, start, sizeof start) != 0)
        return refusal;
    struct decoder decoder = {.bytes = document, .position = sizeof start, .end = size};
    size_t table = read_unsigned(&decoder, 4);
    if (table < HEADER_SIZE || table > size)
        return refusal;
    decoder.position = table;
    read_names(&decoder);
    decoder.position = HEADER_SIZE;
    decoder.end = table;
    read_node(&decoder, 0);
    free(decoder.names);
    return decoder.failed ? refusal : decoder.tally;
}
