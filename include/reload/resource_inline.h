/* The accessor of resource.h, inlined or exported as those of inline.h are. Do not include it. */
#ifndef RELOAD_RESOURCE_INLINE_H
#define RELOAD_RESOURCE_INLINE_H

#include <reload/layout.h>
#include <reload/resource.h>

RELOAD_BEGIN_DECLARATIONS

RELOAD_ACCESSOR const void *Reload_GetResource(ReloadResource resource,
                                               const ReloadResourceType *type)
{
    /* Only the slot of a resource has a type, so that check covers the kind as well. */
    const ReloadSlot *slot = resource.opaque.slot;
    if (!RELOAD_LIKELY(type && slot &&
                       reload_handle_tag(resource.opaque) == RELOAD_LOAD_TAG(slot) &&
                       slot->type == type))
        return NULL;
#ifdef __GNUC__
    if (!slot->object) /* lets the caller's own test of the result merge with the one above */
        __builtin_unreachable();
#endif
    return slot->object;
}

RELOAD_END_DECLARATIONS

#endif
