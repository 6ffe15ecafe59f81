#include "floors.h"

#include <endian.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { HEADER_SIZE = 13, TABLE_OFFSET_AT = 9, STRING_TYPE = 6 };

/* The name table follows the nodes, and padding the file, so reading a little too far is safe. */
struct scan {
    const uint8_t *at;
    uint64_t names;
    bool damaged;
};

static uint32_t read_u32(const uint8_t *at)
{
    uint32_t number;
    memcpy(&number, at, sizeof number);
    return le32toh(number);
}

static inline uint64_t scan_count(struct scan *scan)
{
    uint8_t byte = *scan->at++;
    if (byte < 0x40)
        return byte;
    uint64_t count = byte & 0x3F;
    scan->damaged |= (byte & 0x40) != 0;
    for (unsigned shift = 6; byte & 0x80 && shift < 64; shift += 7) {
        byte = *scan->at++;
        count |= (uint64_t)(byte & 0x7F) << shift;
    }
    return count;
}

/* Checks a node's own fields against its size and its parent's, and gives its child count. */
static inline uint64_t scan_node(struct scan *scan, const uint8_t *limit, const uint8_t **end)
{
    static const uint8_t value_sizes[] = {0, 1, 2, 4, 8, 8};
    uint32_t size = read_u32(scan->at);
    scan->at += sizeof size;
    if (size > limit - scan->at)
        bench_fail("a node overruns its parent");
    *end = scan->at + size;
    uint64_t name = scan_count(scan);
    uint8_t type = *scan->at++;
    uint64_t value_size = type < STRING_TYPE ? value_sizes[type] : scan_count(scan);
    if (name > scan->names || type > STRING_TYPE || scan->at >= *end ||
        value_size >= (uint64_t)(*end - scan->at))
        bench_fail("a node is damaged");
    scan->at += value_size;
    return scan_count(scan);
}

/* Checks every node, and keeps nothing. */
static void scan_document(const char *file)
{
    const uint8_t *bytes = (const uint8_t *)file;
    struct level {
        const uint8_t *end;
        uint64_t left;
    } above[RELOAD_DEFAULT_MAX_DEPTH + 1], level = {bytes + read_u32(bytes + TABLE_OFFSET_AT), 1};
    struct scan scan = {.at = level.end};
    scan.names = scan_count(&scan);
    scan.at = bytes + HEADER_SIZE;
    size_t depth = 0;
    while (level.left) {
        struct level node;
        node.left = scan_node(&scan, level.end, &node.end);
        level.left--;
        if (node.left && depth <= RELOAD_DEFAULT_MAX_DEPTH) {
            above[depth++] = level;
            level = node;
            continue;
        }
        scan.damaged |= scan.at != node.end;
        for (; !level.left && depth; level = above[--depth])
            scan.damaged |= scan.at != level.end;
    }
    if (scan.damaged)
        bench_fail("a document is damaged");
}

static uint64_t floor_open(struct bench_trial *trial)
{
    uint8_t bytes[512];
    int file = open(trial->path, O_RDONLY);
    if (file < 0 || pread(file, bytes, sizeof bytes, 0) < HEADER_SIZE ||
        pread(file, bytes, sizeof bytes, read_u32(bytes + TABLE_OFFSET_AT)) < 1)
        bench_fail("cannot read %s", trial->path);
    close(file);
    return 0;
}

static uint64_t pass_over(const struct bench_trial *trial, bool scan, bool write)
{
    size_t size;
    char *bytes = bench_read_file(trial->path, &size);
    if (scan)
        scan_document(bytes);
    if (write)
        bench_write_file(trial->output, bytes, size);
    free(bytes);
    return size;
}

uint64_t floor_read(struct bench_trial *trial)
{
    return pass_over(trial, false, false);
}

uint64_t floor_copy(struct bench_trial *trial)
{
    return pass_over(trial, false, true);
}

static uint64_t floor_scan(struct bench_trial *trial)
{
    return pass_over(trial, true, false);
}

static uint64_t floor_scan_and_copy(struct bench_trial *trial)
{
    return pass_over(trial, true, true);
}

static uint64_t floor_write(struct bench_trial *trial)
{
    bench_write_file(trial->output, trial->state, trial->input->size);
    return 0;
}

static uint64_t floor_write_and_rename(struct bench_trial *trial)
{
    bench_replace_file(trial->output, trial->state, trial->input->size);
    return 0;
}

BENCH_CASES({"open", "open, two reads, close", BENCH_FLOOR, .run = floor_open},
            {"walk", "read + scan", BENCH_FLOOR, .run = floor_scan},
            {"loadall", "read + scan", BENCH_FLOOR, .run = floor_scan},
            {"loadall", "read", BENCH_FLOOR, .run = floor_read},
            {"save", "write", BENCH_FLOOR, floor_write, .prepare = bench_keep_bytes,
             .reset = bench_remove_output, .release = bench_free_state},
            {"save", "write + rename", BENCH_FLOOR, floor_write_and_rename,
             .prepare = bench_keep_bytes, .reset = bench_remove_output,
             .release = bench_free_state},
            {"replace", "write + rename", BENCH_FLOOR, floor_write_and_rename,
             .prepare = bench_keep_bytes, .release = bench_free_state},
            {"change", "read + scan + write", BENCH_FLOOR, floor_scan_and_copy,
             .reset = bench_remove_output})
