/* How many blocks of a kernel fit on an SM, by an H100's rules. Only nvcc knows
 * how many registers a kernel needs, so here they never set the limit. */
#include "host/kernels.h"

static int largest_block(const struct sim_kernel *kernel)
{
    return kernel->max_threads
               ? (int)smaller(kernel->max_threads, MAX_BLOCK_THREADS)
               : MAX_BLOCK_THREADS;
}

static int resident_blocks(const struct sim_kernel *kernel, int block_size,
                           size_t dynamic_bytes)
{
    if (block_size > MAX_BLOCK_THREADS ||
        dynamic_bytes > sim_dynamic_shared_limit(kernel))
        return 0;
    return sim_blocks_on_an_sm((size_t)block_size,
                               kernel->static_shared_bytes + dynamic_bytes);
}

cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                              int block_size,
                                              size_t dynamic_shared_bytes)
{
    ONE_HOST_THREAD_AT_A_TIME;
    const struct sim_kernel *found = sim_find_kernel(kernel);
    if (!found)
        return sim_refuse_kernel(CALLER);
    if (!blocks)
        return sim_refuse(CALLER, cudaErrorInvalidValue,
                          "the pointer for the result is NULL");
    if (block_size <= 0)
        return sim_refuse(CALLER, cudaErrorInvalidValue,
                          "a block cannot have %d threads", block_size);
    *blocks = resident_blocks(found, block_size, dynamic_shared_bytes);
    return sim_context_error();
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes,
                                  const void *kernel)
{
    ONE_HOST_THREAD_AT_A_TIME;
    const struct sim_kernel *found = sim_find_kernel(kernel);
    if (!found)
        return sim_refuse_kernel(CALLER);
    if (!attributes)
        return sim_refuse(CALLER, cudaErrorInvalidValue,
                          "the pointer for the result is NULL");
    int version = 10 * sim_device.major + sim_device.minor;
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = found->static_shared_bytes,
        .maxThreadsPerBlock = largest_block(found),
        .ptxVersion = version,
        .binaryVersion = version,
        .maxDynamicSharedSizeBytes = (int)sim_dynamic_shared_limit(found),
        .preferredShmemCarveout = cudaSharedmemCarveoutDefault};
    return sim_context_error();
}
