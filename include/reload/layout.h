/*
 * The records that inline accessors read. None of this is API: a program compiled with
 * RELOAD_INLINE links only against a library with the same layout number in the symbols below.
 */
#ifndef RELOAD_LAYOUT_H
#define RELOAD_LAYOUT_H

#include <reload/base.h>

#ifdef __GNUC__
#define RELOAD_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define RELOAD_LOAD_TAG(slot) __atomic_load_n(&(slot)->tag, __ATOMIC_RELAXED)
#else
#define RELOAD_LIKELY(condition) (condition)
#define RELOAD_LOAD_TAG(slot) (*(const volatile uint32_t *)&(slot)->tag)
#endif

RELOAD_BEGIN_DECLARATIONS

enum {
    RELOAD_RECORD_TYPE = 0x03, /* a ReloadType */
    /* With neither of these two bits, a string lies in the document's image of its file. */
    RELOAD_RECORD_HELD = 0x04,     /* the string is in memory of its own */
    RELOAD_RECORD_DEFERRED = 0x08, /* the string is still in the file */
    RELOAD_RECORD_UNLOADED = 0x10, /* there are children, still in the file */
    RELOAD_RECORD_LAST = 0x20,     /* the next record is no sibling */
    RELOAD_RECORD_LINKED = 0x40,   /* edits gave it a ReloadLinks entry, which overrides LAST */
    RELOAD_RECORD_PROVISIONAL = 0x80
};

#pragma pack(push, 4)
/* One node. Siblings are loaded into neighbouring records. Record 0 stands for "none". */
typedef struct ReloadRecord {
    union {
        int64_t integer;
        double real;
        char *held; /* preceded by its size as a uint32_t */
        struct {
            uint32_t offset, size;
        } stored;
    } value;
    uint32_t parent;
    uint32_t children; /* the first child's record or, while UNLOADED, its offset in the file */
    uint32_t child_count;
    union {
        uint32_t end;   /* while UNLOADED: of the node in the file */
        uint32_t depth; /* otherwise: the levels above it, if `depth_epoch` is the document's */
    };
    uint16_t name;
    uint8_t flags;
    uint8_t depth_epoch;
} ReloadRecord;
#pragma pack(pop)

/* What only a node touched by edits needs. Kept apart, so that reading never pays for it. */
typedef struct ReloadLinks {
    uint32_t tag;
    uint32_t next, previous;
    uint32_t last_child; /* 0 while the children still lie as they were loaded */
} ReloadLinks;

typedef struct ReloadName {
    const char *text;
    uint32_t size;
    uint16_t id; /* the first index with this text */
} ReloadName;

/*
 * What a handle points to. Slots are never freed. A key holds a record's index above a tag, and
 * every tag that a slot's earlier occupants gave out is lower than the slot's own.
 */
typedef struct ReloadSlot {
    uint32_t tag;
    uint32_t kind;
    void *object;
    const void *type; /* of a resource */
    ReloadRecord *records;
    ReloadLinks *links;
    ReloadName *names;
    const char *image;
    union {
        void (*destroy)(void *object);
        struct ReloadSlot *next_free;
    } lifetime;
} ReloadSlot;

/* The slow halves of the accessors. */
RELOAD_API ReloadNode Reload_Layout1FirstChild(ReloadNode node);
RELOAD_API ReloadNode Reload_Layout1PassOn(ReloadNode node);
RELOAD_API int64_t Reload_Layout1Integer(ReloadNode node);
RELOAD_API double Reload_Layout1Float(ReloadNode node);
RELOAD_API const char *Reload_Layout1String(ReloadNode node, size_t *size);

#ifdef __GNUC__
/* Makes the link depend on the layout even where no slow half is called. */
__attribute__((used)) static ReloadNode (*const reload_layout)(ReloadNode) = Reload_Layout1PassOn;
#endif

static inline ReloadHandle reload_handle(ReloadSlot *slot, uint32_t tag, uint32_t index)
{
    ReloadHandle handle;
    handle.slot = slot;
#if UINTPTR_MAX == UINT32_MAX
    handle.padding = 0;
#endif
    handle.key = (uint64_t)index << 32 | tag;
    return handle;
}

static inline uint32_t reload_handle_tag(ReloadHandle handle)
{
    return (uint32_t)handle.key;
}

static inline uint32_t reload_handle_index(ReloadHandle handle)
{
    return (uint32_t)(handle.key >> 32);
}

RELOAD_END_DECLARATIONS

#endif
