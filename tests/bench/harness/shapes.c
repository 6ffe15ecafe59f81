/* The generated trees. Each is the same on every run and every machine. */
#include "harness.h"

#include <stdlib.h>

enum { BYTES_PER_NODE = 8, NESTED_DEPTH = 1000, MAX_FAN_OUT = 6 };

static const char *const field_names[] = {
    "id",     "x",       "y",     "w",     "h",       "type",   "picture",
    "colour", "palette", "level", "speed", "visible", "sound",  "music",
    "script", "tag",     "item",  "money", "after",   "choice",
};

/* A number from `least` to `most`, by Knuth's 64-bit congruential generator. */
static size_t draw(uint64_t *random, size_t least, size_t most)
{
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return least + (size_t)(*random >> 33) % (most - least + 1);
}

static ReloadNode append(ReloadNode parent, const char *name, ReloadValue value)
{
    ReloadNode node = Reload_AppendChildNode(parent, name, value);
    bench_require(Reload_NodeStatus(node), nullptr);
    return node;
}

static ReloadValue number(size_t integer)
{
    return Reload_Integer((int64_t)integer);
}

/* As in real documents: mostly one byte, sometimes wider, sometimes a bare flag. */
static ReloadValue draw_field(uint64_t *random)
{
    size_t kind = draw(random, 0, 19);
    if (kind < 2)
        return Reload_Null();
    return number(draw(random, 0, kind < 15 ? 127 : kind < 19 ? 32767 : 1000000));
}

static const char *draw_name(uint64_t *random)
{
    return field_names[draw(random, 0, COUNT_OF(field_names) - 1)];
}

void shape_text(ReloadNode root, size_t amount)
{
    enum { RECORD_BYTES = 284, TEXT_BYTES = 100 };
    static const char letters[] = "etaoinshrdlucmfw    ";
    uint64_t random = 1;
    for (size_t i = 0; i == 0 || i < amount / RECORD_BYTES; i++) {
        ReloadNode record = append(root, "textbox", number(i));
        for (size_t field = 0; field < COUNT_OF(field_names); field++)
            append(record, field_names[field], draw_field(&random));
        char text[TEXT_BYTES];
        for (size_t at = 0; at < sizeof text; at++)
            text[at] = letters[draw(&random, 0, sizeof letters - 2)];
        append(record, "text", Reload_Bytes(text, sizeof text));
    }
}

/* Shares out `nodes` descendants unevenly among two to six children. */
static void branch_out(ReloadNode parent, size_t nodes, uint64_t *random)
{
    size_t children = draw(random, 2, MAX_FAN_OUT);
    if (nodes < children)
        children = nodes;
    size_t weights[MAX_FAN_OUT], total = 0;
    for (size_t i = 0; i < children; i++)
        total += weights[i] = draw(random, 1, 8);
    nodes -= children;
    for (size_t i = 0; i < children; i++) {
        size_t share = nodes * weights[i] / total;
        nodes -= share;
        total -= weights[i];
        const char *name = draw_name(random);
        branch_out(append(parent, name, draw_field(random)), share, random);
    }
}

void shape_deep(ReloadNode root, size_t amount)
{
    uint64_t random = 2;
    branch_out(root, amount / BYTES_PER_NODE, &random);
}

void shape_sprites(ReloadNode root, size_t amount)
{
    enum { WIDTH = 256, MAX_HEIGHT = 256 };
    uint64_t random = 3;
    char *pixels = bench_allocate((size_t)WIDTH * MAX_HEIGHT);
    for (size_t i = 0, size = 0; size < amount; i++) {
        size_t height = draw(&random, 8, MAX_HEIGHT);
        for (size_t at = 0; at < WIDTH * height; at += 4)
            memset(pixels + at, (int)draw(&random, 0, 15), 4);
        ReloadNode frame = append(root, "frame", number(i));
        append(frame, "w", number(WIDTH));
        append(frame, "h", number(height));
        append(frame, "image", Reload_Bytes(pixels, WIDTH * height));
        size += WIDTH * height;
    }
    free(pixels);
}

void shape_nested(ReloadNode root, size_t amount)
{
    uint64_t random = 4;
    ReloadNode node = root;
    for (size_t i = 0; i < amount / BYTES_PER_NODE; i++)
        node = append(i % NESTED_DEPTH ? node : root, "slice", draw_field(&random));
}

void shape_siblings(ReloadNode root, size_t amount)
{
    /* Multiplying by a prime that does not divide `amount` gives each key once. */
    for (size_t i = 0; i < amount; i++)
        append(root, "item", number((size_t)((uint64_t)i * 7919 % amount)));
    append(root, "last", number(amount));
}

void shape_names(ReloadNode root, size_t amount)
{
    enum { USES = 10, FIELDS = 20 };
    uint64_t random = 5;
    ReloadNode record = root;
    for (size_t i = 0; i < amount * USES; i++) {
        if (i % FIELDS == 0)
            record = append(root, "record", number(i / FIELDS));
        char name[32];
        snprintf(name, sizeof name, "field_%zu", i % amount);
        append(record, name, draw_field(&random));
    }
}
