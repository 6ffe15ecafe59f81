#include <reload/convention.h>

#include "base/compiler.h"
#include "query/access.h"
#include "query/path.h"

#include <reload/edit.h>

#include <stdio.h>

bool Reload_GetBitset(ReloadNode node, size_t bit)
{
    const char *bytes =
        bit / 8 < Reload_StringSize(node) ? Reload_GetZString(node, nullptr) : nullptr;
    return bytes && ((uint8_t)bytes[bit / 8] >> bit % 8 & 1);
}

ReloadStatus Reload_SetBitset(ReloadNode node, size_t bit, bool value)
{
    char *bytes;
    size_t size = Reload_StringSize(node);
    ReloadStatus status = Reload_ResizeZString(node, MAXIMUM(size, bit / 8 + 1), &bytes);
    if (status == RELOAD_OK) {
        unsigned byte = (uint8_t)bytes[bit / 8];
        unsigned mask = 1U << bit % 8;
        bytes[bit / 8] = (char)(value ? byte | mask : byte & ~mask);
    }
    return status;
}

/* Appends a node and its one child, or neither. */
static ReloadNode append_with_child(ReloadNode parent, struct path_step step,
                                    struct path_condition child)
{
    step.position = ANY_POSITION;
    step.conditions = &child;
    step.condition_count = 1;
    return Reload_CreateByParsedPath(parent, &(ReloadPath){.steps = &step, .step_count = 1},
                                     nullptr);
}

static const char *name_of_value(const char *value_name)
{
    return value_name ? value_name : "int";
}

ReloadNode Reload_SetKeyValueNode(ReloadNode parent, const char *key_name, int64_t key,
                                  int64_t value, const char *value_name)
{
    if (!key_name)
        return failed_node(RELOAD_ERROR_ARGUMENT);
    struct path_condition child = {name_of_value(value_name), Reload_Integer(value)};
    ReloadNode pair = Reload_GetChildByContent(parent, key, key_name);
    if (Reload_NodeStatus(pair) == RELOAD_NOT_FOUND) {
        struct path_step step = {.name = key_name, .has_key = true, .key = key};
        return Reload_GetFirstChild(append_with_child(parent, step, child));
    }

    /* Only the first step can fail: it reserves what freeing needs. */
    ReloadNode node = Reload_AppendChildNode(pair, child.name, child.value);
    for (size_t left = Reload_NumChildren(pair); left > 1; left--)
        Reload_FreeNode(Reload_PrevSibling(node));
    return node;
}

ReloadNode Reload_GetKeyValueNode(ReloadNode parent, const char *key_name, int64_t key,
                                  const char *value_name)
{
    return Reload_GetChildByName(Reload_GetChildByContent(parent, key, key_name),
                                 name_of_value(value_name));
}

int64_t Reload_ReadKeyValueNode(ReloadNode parent, const char *key_name, int64_t key,
                                int64_t fallback, const char *value_name)
{
    return Reload_GetChildNodeInt(Reload_GetChildByContent(parent, key, key_name),
                                  name_of_value(value_name), fallback);
}

constexpr int SECONDS_A_DAY = 24 * 60 * 60;

enum {
    DATE_CAPACITY = 80,
    DAYS_TO_YEAR_10000 = 2958466,
    DAYS_FROM_MARCH_1600 = 109511, /* to day 0 */
    DAYS_IN_4_YEARS = 4 * 365 + 1,
    DAYS_IN_400_YEARS = 100 * DAYS_IN_4_YEARS - 3
};

/* Not by gmtime and strftime, whose range varies and whose months follow the locale. */
static void format_date(uint64_t seconds, char text[DATE_CAPACITY])
{
    /* In years that begin in March, each leap day is the last of its period. */
    static const char months[][4] = {"Mar", "Apr", "May", "Jun", "Jul", "Aug",
                                     "Sep", "Oct", "Nov", "Dec", "Jan", "Feb"};
    unsigned day = (unsigned)(seconds / SECONDS_A_DAY) + DAYS_FROM_MARCH_1600;
    unsigned century = (4 * day + 3) / DAYS_IN_400_YEARS;
    day -= century * DAYS_IN_400_YEARS / 4;
    unsigned year = (4 * day + 3) / DAYS_IN_4_YEARS;
    day -= year * DAYS_IN_4_YEARS / 4;
    unsigned month = (5 * day + 2) / 153; /* five months from March or August have 153 days */
    day -= (153 * month + 2) / 5;

    unsigned time = (unsigned)(seconds % SECONDS_A_DAY);
    (void)snprintf(text, DATE_CAPACITY, "%u %s %02u %02u:%02u:%02u",
                   1600 + 100 * century + year + (month >= 10), months[month], day + 1, time / 3600,
                   time / 60 % 60, time % 60);
}

ReloadNode Reload_SetChildNodeDate(ReloadNode parent, const char *name, double days)
{
    if (!name)
        return failed_node(RELOAD_ERROR_ARGUMENT);
    double seconds = days * SECONDS_A_DAY + 0.5;
    if (!(days >= 0 && seconds < (double)DAYS_TO_YEAR_10000 * SECONDS_A_DAY))
        return failed_node(RELOAD_ERROR_RANGE);
    char text[DATE_CAPACITY];
    format_date((uint64_t)seconds, text);

    struct path_condition child = {"str", Reload_String(text)};
    ReloadNode date = Reload_GetChildByName(parent, name);
    if (Reload_NodeStatus(date) == RELOAD_NOT_FOUND)
        date = append_with_child(parent, (struct path_step){.name = name}, child);
    else
        date = Reload_NodeParent(Reload_SetChildNode(date, child.name, child.value));
    ReloadStatus status = Reload_SetFloat(date, days);
    return status == RELOAD_OK ? date : failed_node(status);
}
