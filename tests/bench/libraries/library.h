/*
 * What the core workloads ask of libreload and of each peer.
 *
 * A peer reads the same tree in its own format, as compactly as that allows. A leaf is a member
 * with the node's name and value. Any other node is a map of its children, after a member without
 * a name for its value, unless that is null. In the text formats each byte of a string that would
 * need an escape, or base64, is replaced by a letter, which spares those peers real work.
 */
#ifndef BENCH_LIBRARY_H
#define BENCH_LIBRARY_H

#include "../bench.h"

RELOAD_BEGIN_DECLARATIONS

struct library_file {
    const char *path;
    char *bytes; /* for a peer: the file mapped, or in a buffer of bench_read_file */
    size_t size;
};

/* The way down from the root to one record. */
struct library_route {
    size_t length;
    struct {
        size_t child;
        size_t member; /* one more than `child` if the parent has a value */
    } steps[2];
    bool at_once; /* for libreload: load the record's branch in one call, not level by level */
};

/* A job that the library is not made for is NULL. A sum is that of bench_checksum. */
struct library {
    const char *name;
    enum bench_role role;
    const struct bench_format *format;
    size_t max_depth; /* 0 for no limit that an input comes near */

    bool (*has_root)(const struct library_file *file);
    uint64_t (*sum_record)(const struct library_file *file, const struct library_route *route);
    uint64_t (*sum_file)(const struct library_file *file);

    /* The file outlives the tree. */
    void *(*load)(const struct library_file *file);
    uint64_t (*sum_tree)(void *tree);
    void (*unload)(void *tree);

    /* Builds the whole file in memory, and then calls the writer once. */
    void (*serialize)(void *tree, const ReloadWriter *writer);
    /* Without this, a file is what `serialize` gives, written in one call. */
    void (*save)(void *tree, const char *path);
};

extern const struct library libreload_inlined, libreload_called, libreload_visiting;
extern const struct library peer_msgpack, peer_bson, peer_flexbuffers, peer_simdjson_on_demand,
    peer_simdjson_dom, peer_pugixml;

/* How many members stand for a node that has children, or for the root. */
static inline size_t library_members(ReloadNode node)
{
    return Reload_NumChildren(node) + (Reload_NodeType(node) != RELOAD_NULL);
}

/* A byte of a string as the text formats hold it. */
static inline char library_plain_byte(char byte)
{
    if (byte < ' ' || byte > '~' || strchr("\"\\<>&", byte))
        return 'x';
    return byte;
}

RELOAD_END_DECLARATIONS

#endif
