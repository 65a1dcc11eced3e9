/* Copies that a group shares out among its threads, and later waits for. */
#ifndef SIM_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define SIM_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include "../cooperative_groups.h"
#include "../cuda_pipeline_primitives.h"

namespace cooperative_groups
{
template <class Group>
SIM_BUILT_IN void memcpy_async(const Group &group, void *to, const void *from,
                               size_t bytes)
{
    /* The widest piece that both addresses and the length allow. */
    const size_t ends = (size_t)to | (size_t)from | bytes | 16,
                 piece = ends & -ends;
    for (size_t at = group.thread_rank() * piece; at < bytes;
         at += group.size() * piece)
        __sim::start_copy((char *)to + at, (const char *)from + at, piece, 0);
    __pipeline_commit();
}

template <class Group, class Value>
SIM_BUILT_IN void memcpy_async(const Group &group, Value *to, size_t room,
                               const Value *from, size_t count)
{
    memcpy_async(group, to, from, (room < count ? room : count) * sizeof *to);
}

template <unsigned Unfinished, class Group>
SIM_BUILT_IN void wait_prior(const Group &group)
{
    __pipeline_wait_prior(Unfinished);
    group.sync();
}

template <class Group> SIM_BUILT_IN void wait(const Group &group)
{
    wait_prior<0>(group);
}
} // namespace cooperative_groups

#endif
