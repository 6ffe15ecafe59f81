#include "base/slots.h"
#include "support/suite.h"

static int object;

static void destroy_nothing(void *)
{
}

static ReloadSlot *acquire()
{
    return slot_acquire(SLOT_ARCHIVE, &object, destroy_nothing);
}

Test(slots, a_handle_names_its_object_for_its_own_kind_alone)
{
    ReloadSlot *slot = acquire();
    ReloadHandle handle = slot_handle(slot);
    cr_assert_eq(slot_object(handle, SLOT_ARCHIVE), &object);
    cr_assert_null(slot_object(handle, SLOT_DOCUMENT));
    assert_status(handle_failure(handle), RELOAD_ERROR_INVALID_HANDLE);
    assert_status(handle_failure((ReloadHandle){}), RELOAD_ERROR_INVALID_HANDLE);
    assert_status(handle_failure(failed_handle(RELOAD_ERROR_IO)), RELOAD_ERROR_IO);
    slot_release(slot, slot->tag);
}

Test(slots, a_handle_stays_stale_however_often_its_slot_is_reused)
{
    ReloadSlot *slot = acquire();
    ReloadHandle first = slot_handle(slot);
    for (int round = 0; round < 200000; round++) {
        slot_release(slot, slot->tag);
        REQUIRE(acquire() == slot && !slot_object(first, SLOT_ARCHIVE));
    }
    assert_status(handle_failure(first), RELOAD_ERROR_STALE_HANDLE);
    slot_release(slot, slot->tag);
}

Test(slots, a_slot_that_runs_out_of_tags_is_never_used_again)
{
    ReloadSlot *worn = acquire();
    ReloadHandle last = reload_handle(worn, SLOT_RETIRED_TAG - 1, 0);
    slot_release(worn, SLOT_RETIRED_TAG - 1);
    for (int i = 0; i < 1000; i++)
        cr_assert_neq(acquire(), worn);
    cr_assert_null(slot_object(last, SLOT_ARCHIVE));
    assert_status(handle_failure(last), RELOAD_ERROR_STALE_HANDLE);
}
