/* msgpack-c: unpacked in one call, with strings left in the input, and packed into an sbuffer. */
#include "library.h"

#include <msgpack.h>
#include <stdlib.h>

static void pack_value(msgpack_packer *packer, ReloadNode node)
{
    ReloadValue value;
    bench_require(Reload_GetValue(node, &value), nullptr);
    if (value.type == RELOAD_INTEGER)
        msgpack_pack_int64(packer, value.integer);
    else if (value.type == RELOAD_FLOAT)
        msgpack_pack_double(packer, value.real);
    else if (value.type == RELOAD_STRING)
        msgpack_pack_str_with_body(packer, value.string, value.size);
    else
        msgpack_pack_nil(packer);
}

static void pack_map(msgpack_packer *packer, ReloadNode parent)
{
    msgpack_pack_map(packer, library_members(parent));
    if (Reload_NodeType(parent) != RELOAD_NULL) {
        msgpack_pack_str(packer, 0);
        pack_value(packer, parent);
    }
    ReloadNode node = Reload_GetFirstChild(parent);
    for (; Reload_IsNode(node); node = Reload_NextSibling(node)) {
        msgpack_pack_str_with_body(packer, Reload_NodeName(node), strlen(Reload_NodeName(node)));
        (Reload_NumChildren(node) ? pack_map : pack_value)(packer, node);
    }
}

static int write_to_file(void *file, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) == size ? 0 : -1;
}

static void write_msgpack(const struct bench_input *input, FILE *file)
{
    ReloadDoc doc = bench_load(input->path);
    msgpack_packer packer;
    msgpack_packer_init(&packer, file, write_to_file);
    pack_map(&packer, Reload_DocumentRoot(doc));
    Reload_FreeDocument(doc);
}

static void *load(const struct library_file *file)
{
    msgpack_unpacked *tree = bench_allocate(sizeof *tree);
    if (msgpack_unpack_next(tree, file->bytes, file->size, nullptr) != MSGPACK_UNPACK_SUCCESS)
        bench_fail("msgpack-c refuses %s", file->path);
    return tree;
}

static void unload(void *tree)
{
    msgpack_unpacked_destroy(tree);
    free(tree);
}

static uint64_t sum_map(const msgpack_object_map *map)
{
    uint64_t sum = 0;
    for (const msgpack_object_kv *member = map->ptr; member < map->ptr + map->size; member++) {
        const msgpack_object *value = &member->val;
        if (value->type == MSGPACK_OBJECT_POSITIVE_INTEGER ||
            value->type == MSGPACK_OBJECT_NEGATIVE_INTEGER)
            sum += value->via.u64;
        else if (value->type == MSGPACK_OBJECT_STR)
            sum += value->via.str.size;
        else if (value->type == MSGPACK_OBJECT_MAP)
            sum += sum_map(&value->via.map);
    }
    return sum;
}

static uint64_t sum_tree(void *tree)
{
    return sum_map(&((msgpack_unpacked *)tree)->data.via.map);
}

static void serialize(void *tree, const ReloadWriter *writer)
{
    msgpack_sbuffer buffer;
    msgpack_sbuffer_init(&buffer);
    msgpack_packer packer;
    msgpack_packer_init(&packer, &buffer, msgpack_sbuffer_write);
    if (msgpack_pack_object(&packer, ((msgpack_unpacked *)tree)->data) != 0)
        bench_fail("msgpack-c cannot pack");
    writer->write(writer->context, buffer.data, buffer.size);
    msgpack_sbuffer_destroy(&buffer);
}

static const struct bench_format format = {"msgpack", write_msgpack};

const struct library peer_msgpack = {
    "msgpack-c",      BENCH_PEER,
    &format,          .max_depth = 32, /* the size of its parser's stack */
    .load = load,     .sum_tree = sum_tree,
    .unload = unload, .serialize = serialize,
};
