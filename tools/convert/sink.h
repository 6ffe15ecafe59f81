/* Buffered text output for the XML and JSON writers. A failure sticks, so one check is enough. */
#ifndef CONVERT_SINK_H
#define CONVERT_SINK_H

#include <reload/reload.h>

enum {
    SINK_CAPACITY = 1 << 16,
    SINK_SLACK = 256, /* what may be put at sink_open's result */
    SHORT_SIZE = 32   /* a copy of this fixed size is faster than an exact one */
};

struct sink {
    char *next;
    const ReloadWriter *writer;
    ReloadStatus status;
    char buffer[SINK_CAPACITY + SINK_SLACK];
};

/* How a format quotes text. */
struct escapes {
    char specials[4]; /* the printable ASCII that needs an escape, repeated to fill the array */
    /* Spells one of those, or a character that is not printable, and returns the end. */
    char *(*put)(char *out, uint32_t code_point);
};

void sink_start(struct sink *sink, const ReloadWriter *writer);
void sink_flush(struct sink *sink);

/* Visits a branch, flushes, and describes a failure that is not the writer's. */
ReloadStatus sink_visit(struct sink *sink, ReloadNode node, const ReloadVisitor *visitor,
                        void *context, ReloadError *error);

/* Where the put functions may write up to SINK_SLACK bytes. Store their end in `next`. */
static inline char *sink_open(struct sink *sink)
{
    if (sink->next >= sink->buffer + SINK_CAPACITY)
        sink_flush(sink);
    return sink->next;
}

static inline ReloadVisitAction sink_action(const struct sink *sink)
{
    return sink->status == RELOAD_OK ? RELOAD_VISIT_CONTINUE : RELOAD_VISIT_STOP;
}

static inline char *put_string(char *out, const char *string)
{
    size_t size = strlen(string);
    /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): the output has a size, not a NUL. */
    return (char *)memcpy(out, string, size) + size;
}

char *put_long_integer(char *out, int64_t integer);

/*
 * Most integers are small, and their lengths too irregular to predict. So up to eight digits are
 * made side by side in one word, without a branch.
 */
static inline char *put_integer(char *out, int64_t integer)
{
    if ((uint64_t)integer >= 100000000)
        return put_long_integer(out, integer);
    uint64_t high = (uint32_t)integer / 10000;
    uint64_t fours = high | ((uint64_t)integer - high * 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
    uint64_t digits = tens | (twos - tens * 10) << 8;

    int zeros = __builtin_ctzll(digits | (uint64_t)1 << 56) / 8;
    digits = (digits | 0x3030303030303030) >> zeros * 8;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    digits = __builtin_bswap64(digits);
#endif
    return (char *)memcpy(out, &digits, sizeof digits) + 8 - zeros;
}

/* As in the text form. */
char *put_float(char *out, ReloadValue value);

/* For a string shorter than SINK_SLACK. */
static inline void sink_string(struct sink *sink, const char *string)
{
    sink->next = put_string(sink_open(sink), string);
}

void sink_bytes(struct sink *sink, const char *bytes, size_t size);
void sink_base64(struct sink *sink, const char *bytes, size_t size);

/* Writes UTF-8 for bytes that are valid UTF-8, or else Latin-1. */
void sink_text(struct sink *sink, const char *bytes, size_t size, bool is_utf8,
               const struct escapes *escapes);

/* Ends a line and indents the next with tabs. Returns as sink_open does, with less room. */
static inline char *sink_new_line(struct sink *sink, size_t depth)
{
    char *out = put_string(sink_open(sink), "\n");
    for (; depth > SHORT_SIZE; depth -= SHORT_SIZE) {
        sink->next = (char *)memset(out, '\t', SHORT_SIZE) + SHORT_SIZE;
        out = sink_open(sink);
    }
    return (char *)memset(out, '\t', SHORT_SIZE) + depth;
}

/* The number of leading bytes that are printable ASCII and need no escape. */
size_t plain_length(const char *bytes, size_t size, const struct escapes *escapes);

#endif
