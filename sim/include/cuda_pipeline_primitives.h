/* Asynchronous copies into shared memory. The source is read at once, and the
 * destination counts as unwritten until the wait, so a missing wait shows. */
#ifndef SIM_CUDA_PIPELINE_PRIMITIVES_H
#define SIM_CUDA_PIPELINE_PRIMITIVES_H

#include "sim_abi.h"
#include "sim_async_copy.h"

namespace __sim
{
/* Volatile would hide a race, so the two accesses are plain ones. */
SIM_BUILT_IN __uint128_t load_piece(const void *from, size_t bytes)
{
    switch (bytes) {
    case 1:
        return *(const unsigned char *)from;
    case 2:
        return *(const unsigned short *)from;
    case 4:
        return *(const unsigned *)from;
    case 8:
        return *(const unsigned long long *)from;
    default:
        return *(const __uint128_t *)from;
    }
}

SIM_BUILT_IN void store_piece(void *to, size_t bytes, __uint128_t bits)
{
    switch (bytes) {
    case 1:
        *(unsigned char *)to = (unsigned char)bits;
        break;
    case 2:
        *(unsigned short *)to = (unsigned short)bits;
        break;
    case 4:
        *(unsigned *)to = (unsigned)bits;
        break;
    case 8:
        *(unsigned long long *)to = (unsigned long long)bits;
        break;
    default:
        *(__uint128_t *)to = bits;
    }
}

SIM_BUILT_IN void start_copy(void *to, const void *from, size_t bytes,
                             size_t zeros)
{
    __uint128_t bits = 0;
    if (zeros == 0)
        bits = load_piece(from, bytes);
    else
        for (size_t i = 0; i + zeros < bytes; i++)
            bits |= load_piece((const char *)from + i, 1) << 8 * i;
    sim_async_copy_start(to, bytes, bits);
}
} // namespace __sim

SIM_BUILT_IN void __pipeline_memcpy_async(void *to, const void *from,
                                          size_t bytes, size_t zeros = 0)
{
    if ((bytes != 4 && bytes != 8 && bytes != 16) || zeros > bytes)
        sim_unsupported(
            "__pipeline_memcpy_async of other than 4, 8 or 16 bytes");
    __sim::start_copy(to, from, bytes, zeros);
}

SIM_BUILT_IN void __pipeline_commit()
{
    sim_async_copy_commit();
}

SIM_BUILT_IN void __pipeline_wait_prior(size_t unfinished)
{
    while (const size_t bytes = sim_async_copy_due(unfinished)) {
        void *const to = sim_async_copy_destination();
        __sim::store_piece(to, bytes, sim_async_copy_finish());
    }
}

#endif
