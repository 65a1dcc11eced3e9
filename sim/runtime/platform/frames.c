/* Questions about the calls that the host is in the middle of. */
#include <unwind.h>

#include "platform/platform.h"

struct room_search {
    uintptr_t address, last_frame;
    size_t room;
};

static _Unwind_Reason_Code find_room(struct _Unwind_Context *frame, void *data)
{
    struct room_search *search = data;
    uintptr_t end = _Unwind_GetCFA(frame);
    if (end <= search->address) {
        search->last_frame = end;
        return _URC_NO_REASON;
    }
    if (search->last_frame)
        search->room = end - search->address;
    return _URC_END_OF_STACK;
}

/* The bytes from an address to the end of the stack frame that holds it, or
 * SIZE_MAX if none of this thread's does. */
size_t sim_room_in_frame(const void *address)
{
    struct room_search search = {(uintptr_t)address, 0, SIZE_MAX};
    if (search.address > (uintptr_t)__builtin_frame_address(0))
        _Unwind_Backtrace(find_room, &search);
    return search.room;
}
