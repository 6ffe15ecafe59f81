/* The words for each way in which a node can be damaged. */
#include "format/node.h"

#include "base/error.h"
#include "format/header.h"

#include <inttypes.h>

#define DAMAGE(error, offset, ...) error_at_byte(error, RELOAD_ERROR_CORRUPT, offset, __VA_ARGS__)

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void refuse_short_node(ReloadError *error, uint32_t end)
{
    DAMAGE(error, end, "a node's size is too small for its name, value and child count");
}

void node_refuse_size(ReloadError *error, uint32_t start, uint32_t size, uint32_t parent_end)
{
    uint64_t excess = (uint64_t)start + NODE_SIZE_FIELD + size - parent_end;
    bool is_root = start == HEADER_SIZE;
    if (parent_end - start < NODE_SIZE_FIELD)
        DAMAGE(error, start, "%s",
               is_root ? "the name table leaves no room for the root"
                       : "a node ends before all the children that it counts");
    else if (size > INT32_MAX)
        DAMAGE(error, start, "a node's size, %" PRId32 ", is negative", (int32_t)size);
    else
        DAMAGE(error, start, "%s runs %" PRIu64 " byte%s %s", is_root ? "the root" : "a child",
               excess, plural(excess), is_root ? "into the name table" : "past its parent");
}

void node_refuse_name(ReloadError *error, uint32_t start, uint32_t name, uint32_t name_count)
{
    const char *fault = vli_fault(name);
    if (fault)
        DAMAGE(error, start + NODE_SIZE_FIELD, "a name index %s", fault);
    else
        DAMAGE(error, start + NODE_SIZE_FIELD,
               "name index %" PRIu32 " is past the name table, which has %" PRIu32 " name%s", name,
               name_count - 1, plural(name_count - 1));
}

void node_refuse_type(ReloadError *error, uint32_t offset, uint32_t type, uint32_t end)
{
    if (offset >= end)
        refuse_short_node(error, end);
    else
        DAMAGE(error, offset, "a value has the unknown type %" PRIu32, type);
}

void node_refuse_string(ReloadError *error, uint32_t offset, uint32_t size, uint32_t end)
{
    const char *fault = vli_fault(size);
    if (offset >= end)
        refuse_short_node(error, end);
    else if (fault)
        DAMAGE(error, offset, "a string's length %s", fault);
    else
        DAMAGE(error, offset, "a string of %" PRIu32 " byte%s runs past its node", size,
               plural(size));
}

void node_refuse_count(ReloadError *error, uint32_t children, uint32_t count, uint32_t end)
{
    uint32_t offset = children - 1;
    const char *fault = vli_fault(count);
    if (children > end)
        refuse_short_node(error, end);
    else if (fault)
        DAMAGE(error, offset, "a child count %s", fault);
    else if (count)
        DAMAGE(error, offset,
               "a child count of %" PRIu32 " cannot fit in the %" PRIu32 " byte%s left", count,
               end - children, plural(end - children));
    else
        DAMAGE(error, children, "a node without children has %" PRIu32 " spare byte%s",
               end - children, plural(end - children));
}
