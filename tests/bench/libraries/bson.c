/* libbson: iterators over the file's bytes, which check each element as they reach it. */
#include "library.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
#include <bson/bson.h>
#pragma GCC diagnostic pop

/* Strings are stored as binary, because BSON's own must be UTF-8. */
static bool append_value(bson_t *map, const char *name, ReloadNode node)
{
    ReloadValue value;
    bench_require(Reload_GetValue(node, &value), nullptr);
    if (value.type == RELOAD_NULL)
        return BSON_APPEND_NULL(map, name);
    if (value.type == RELOAD_FLOAT)
        return BSON_APPEND_DOUBLE(map, name, value.real);
    if (value.type == RELOAD_STRING)
        return BSON_APPEND_BINARY(map, name, BSON_SUBTYPE_BINARY, (const uint8_t *)value.string,
                                  (uint32_t)value.size);
    if (value.integer >= INT32_MIN && value.integer <= INT32_MAX)
        return BSON_APPEND_INT32(map, name, (int32_t)value.integer);
    return BSON_APPEND_INT64(map, name, value.integer);
}

static bool append_members(bson_t *map, ReloadNode parent)
{
    bool done = Reload_NodeType(parent) == RELOAD_NULL || append_value(map, "", parent);
    ReloadNode node = Reload_GetFirstChild(parent);
    for (; done && Reload_IsNode(node); node = Reload_NextSibling(node)) {
        bson_t child;
        if (Reload_NumChildren(node))
            done = BSON_APPEND_DOCUMENT_BEGIN(map, Reload_NodeName(node), &child) &&
                   append_members(&child, node) && bson_append_document_end(map, &child);
        else
            done = append_value(map, Reload_NodeName(node), node);
    }
    return done;
}

static void write_bson(const struct bench_input *input, FILE *file)
{
    ReloadDoc doc = bench_load(input->path);
    bson_t *root = bson_new();
    if (!append_members(root, Reload_DocumentRoot(doc)))
        bench_fail("BSON cannot hold %s", input->name);
    fwrite(bson_get_data(root), 1, root->len, file);
    bson_destroy(root);
    Reload_FreeDocument(doc);
}

static void require(bool done)
{
    if (!done)
        bench_fail("libbson refuses its input");
}

static uint64_t sum_members(bson_iter_t *members);

static inline uint64_t sum_member(const bson_iter_t *member)
{
    bson_iter_t children;
    const uint8_t *bytes;
    uint32_t size;
    switch (bson_iter_type_unsafe(member)) {
    case BSON_TYPE_INT32:
        return (uint64_t)bson_iter_int32_unsafe(member);
    case BSON_TYPE_INT64:
        return (uint64_t)bson_iter_int64_unsafe(member);
    case BSON_TYPE_BINARY:
        bson_iter_binary(member, nullptr, &size, &bytes);
        return size;
    case BSON_TYPE_DOCUMENT:
        require(bson_iter_recurse(member, &children));
        return sum_members(&children);
    default:
        return 0;
    }
}

static uint64_t sum_members(bson_iter_t *members)
{
    uint64_t sum = 0;
    while (bson_iter_next(members))
        sum += sum_member(members);
    return sum;
}

static bool open_root(const struct library_file *file, bson_iter_t *members)
{
    return bson_iter_init_from_data(members, (const uint8_t *)file->bytes, file->size);
}

static bool has_root(const struct library_file *file)
{
    bson_iter_t members;
    return open_root(file, &members);
}

static uint64_t sum_record(const struct library_file *file, const struct library_route *route)
{
    bson_iter_t member;
    require(open_root(file, &member));
    for (size_t i = 0; i < route->length; i++) {
        bson_iter_t parent = member;
        require(i == 0 || bson_iter_recurse(&parent, &member));
        for (size_t passed = 0; passed <= route->steps[i].member; passed++)
            require(bson_iter_next(&member));
    }
    return sum_member(&member);
}

static uint64_t sum_file(const struct library_file *file)
{
    bson_iter_t members;
    require(open_root(file, &members));
    return sum_members(&members);
}

static const struct bench_format format = {"bson", write_bson};

const struct library peer_bson = {
    "libbson",
    BENCH_PEER,
    &format,
    .has_root = has_root,
    .sum_record = sum_record,
    .sum_file = sum_file,
};
