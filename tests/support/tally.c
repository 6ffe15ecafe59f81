#include "support/tally.h"

#include <reload/node.h>
#include <reload/visit.h>

static void mix(struct tally *tally, uint64_t word)
{
    tally->digest = (tally->digest ^ tally->digest >> 29 ^ word) * UINT64_C(0x9E3779B97F4A7C15) + 1;
}

static void mix_bytes(struct tally *tally, const char *bytes, size_t size)
{
    mix(tally, size);
    size_t done = 0;
    for (uint64_t word; size - done >= sizeof word; done += sizeof word) {
        memcpy(&word, bytes + done, sizeof word);
        mix(tally, word);
    }
    for (; done < size; done++)
        mix(tally, (uint8_t)bytes[done]);
}

void tally_add(struct tally *tally, const char *name, size_t name_size, ReloadValue value,
               size_t child_count)
{
    tally->nodes++;
    mix_bytes(tally, name, name_size);
    mix(tally, child_count);
    mix(tally, value.type);
    if (value.type == RELOAD_STRING) {
        tally->checksum += value.size;
        mix_bytes(tally, value.string, value.size);
    } else if (value.type != RELOAD_NULL) {
        tally->checksum += value.type == RELOAD_INTEGER ? (uint64_t)value.integer : 0;
        mix(tally, (uint64_t)value.integer);
    }
}

struct tally tally_by_walking(ReloadNode node)
{
    struct tally tally = {};
    for (size_t depth = 0;;) {
        ReloadValue value;
        tally.status = Reload_GetValue(node, &value);
        if (tally.status != RELOAD_OK)
            return tally;
        const char *name = Reload_NodeName(node);
        tally_add(&tally, name, strlen(name), value, Reload_NumChildren(node));

        ReloadNode next = Reload_GetFirstChild(node);
        for (depth++; Reload_NodeStatus(next) == RELOAD_NOT_FOUND; node = Reload_NodeParent(node)) {
            if (--depth == 0)
                return tally;
            next = Reload_NextSibling(node);
        }
        node = next;
    }
}

static ReloadVisitAction add_entry(void *tally, const ReloadEntry *entry)
{
    tally_add(tally, entry->name, entry->name_size, entry->value, entry->child_count);
    return RELOAD_VISIT_CONTINUE;
}

struct tally tally_by_visiting(ReloadNode node)
{
    struct tally tally = {};
    ReloadStatus status = Reload_Visit(node, &(ReloadVisitor){.enter = add_entry}, &tally);
    tally.status = status;
    return tally;
}

bool tallies_match(struct tally a, struct tally b)
{
    return a.status == RELOAD_OK && b.status == RELOAD_OK && a.nodes == b.nodes &&
           a.checksum == b.checksum && a.digest == b.digest;
}
