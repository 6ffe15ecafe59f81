#include "tables.h"

struct everything all;

static ReloadValue get_volume(const void *object)
{
    return Reload_Integer(((const struct everything *)object)->hidden_volume);
}

static void set_volume(void *object, ReloadValue value)
{
    struct everything *everything = object;
    everything->hidden_volume = (int)value.integer;
    everything->setter_calls++;
}

static ReloadValue get_title(const void *object)
{
    return Reload_String(((const struct everything *)object)->hidden_title);
}

static void set_title(void *object, ReloadValue value)
{
    struct everything *everything = object;
    snprintf(everything->hidden_title, sizeof everything->hidden_title, "%s", value.string);
}

RELOAD_TABLE(point_table, struct point,
             RELOAD_BIND(RELOAD_MEMBER(struct point, x), "x", 0, .required = true),
             RELOAD_BIND(RELOAD_MEMBER(struct point, y), "y", 7));

#define M(member) RELOAD_MEMBER(struct everything, member)
RELOAD_TABLE(
    table, struct everything, RELOAD_BIND(M(i8), "i8", -1), RELOAD_BIND(M(u8), "u8", 0),
    RELOAD_BIND(M(i16), "i16", 0), RELOAD_BIND(M(u16), "u16", 0), RELOAD_BIND(M(i32), "i32", 0),
    RELOAD_BIND(M(u32), "u32", 0), RELOAD_BIND(M(i64), "i64", 0), RELOAD_BIND(M(u64), "u64", 0),
    RELOAD_BIND(M(truth), "truth", true), RELOAD_BIND_EXISTS(M(flag), "flags/flag"),
    RELOAD_BIND(M(single), "single", 0.1), RELOAD_BIND(M(real), "real", 2),
    RELOAD_BIND(M(chars), "chars", "none"), RELOAD_BIND(M(string), "string", "text"),
    RELOAD_BIND(M(percent), "percent", 50, .minimum = 0, .maximum = 100),
    RELOAD_BIND(M(fixed), "fixed", 0, .read_only = true), RELOAD_BIND(M(deep), "a/b/deep", 0),
    RELOAD_BIND(M(picked), "slot[3]/level", 0), RELOAD_BIND_STRUCT(M(at), point_table, "at"),
    RELOAD_BIND_VALUES(M(keyed), RELOAD_BY_KEY, "stats/stat", "value", 9),
    RELOAD_BIND_STRUCTS(M(counted), RELOAD_BY_KEY_COUNTED(M(counted_count)), point_table, "point"),
    RELOAD_BIND_VALUES(M(listed), RELOAD_BY_POSITION(M(listed_count)), "lines/line", "/", ""),
    RELOAD_BIND_ACCESSORS("volume", uint8_t, get_volume, set_volume, "volume", 3),
    RELOAD_BIND_ACCESSORS("title", char *, get_title, set_title, "title", ""));

const ReloadTable *const everything_table = &table;

ReloadNode fill_from(const char *sketch)
{
    ReloadError error;
    ReloadNode root = Reload_DocumentRoot(sketch_load(sketch));
    cr_assert_eq(Reload_FillStruct(root, &table, &all, &error), RELOAD_OK, "%s", error.message);
    return root;
}

void free_everything()
{
    Reload_FreeStructStrings(&table, &all);
    Reload_Shutdown();
}
