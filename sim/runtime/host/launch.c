/* Launches: checked at once, and queued on their stream. */
#include <string.h>

#include "host/kernels.h"
#include "host/host.h"

enum { MAX_NESTING = 16, ARGUMENT_ALIGNMENT = 64 };

/* A stack, since a launch's arguments may themselves launch kernels. */
static _Thread_local struct launch configurations[MAX_NESTING];
static _Thread_local int configuration_count;

static struct shared_limit {
    const void *function;
    size_t bytes;
} * shared_limits;
static size_t shared_limit_count;

static struct shared_limit *find_shared_limit(const void *function)
{
    for (size_t i = 0; i < shared_limit_count; i++)
        if (shared_limits[i].function == function)
            return &shared_limits[i];
    return NULL;
}

size_t sim_dynamic_shared_limit(const struct sim_kernel *kernel)
{
    const struct shared_limit *raised = find_shared_limit(kernel->address);
    return raised ? raised->bytes
                  : sim_device.sharedMemPerBlock - kernel->static_shared_bytes;
}

cudaError_t cudaFuncSetAttribute(const void *kernel,
                                 enum cudaFuncAttribute attribute, int value)
{
    ONE_HOST_THREAD_AT_A_TIME;
    const struct sim_kernel *found = sim_find_kernel(kernel);
    if (!found)
        return sim_refuse_kernel(CALLER);
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout)
        return sim_context_error();
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize)
        return sim_refuse(CALLER, cudaErrorInvalidValue,
                          "the simulator has no function attribute %d",
                          attribute);
    size_t most =
        sim_device.sharedMemPerBlockOptin - found->static_shared_bytes;
    if (value < 0 || (size_t)value > most)
        return sim_refuse(
            CALLER, cudaErrorInvalidValue,
            "a block cannot have %d bytes of shared memory; the limit is %zu",
            value, most);
    struct shared_limit *limit = find_shared_limit(kernel);
    if (!limit)
        limit = &APPEND(shared_limits, shared_limit_count);
    *limit = (struct shared_limit){kernel, value};
    return sim_context_error();
}

/* clang turns <<<...>>> into a call of this, and then of the kernel's stub,
 * which calls the next and then cudaLaunchKernel. */
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                     cudaStream_t stream)
{
    if (configuration_count == MAX_NESTING)
        sim_die_at(CALLER, "launches are nested too deeply");
    configurations[configuration_count++] =
        (struct launch){.grid = grid,
                        .block = block,
                        .shared_bytes = shared_bytes,
                        .stream = stream};
    return 0;
}

unsigned __cudaPopCallConfiguration(dim3 *grid, dim3 *block,
                                    size_t *shared_bytes, cudaStream_t *stream)
{
    if (configuration_count == 0)
        sim_die_at(CALLER, "a kernel was called without <<<grid, block>>>");
    const struct launch *launch = &configurations[--configuration_count];
    *grid = launch->grid;
    *block = launch->block;
    *shared_bytes = launch->shared_bytes;
    *stream = launch->stream;
    return 0;
}

static struct phrase describe_block(dim3 block, double threads)
{
    struct phrase total = sim_with_commas(threads);
    if (block.z > 1)
        return sim_phrase("a block of %u × %u × %u is %s threads", block.x,
                          block.y, block.z, total.text);
    if (block.y > 1)
        return sim_phrase("a block of %u × %u is %s threads", block.x, block.y,
                          total.text);
    return sim_phrase("the block has %s threads", total.text);
}

static cudaError_t check_all_resident(const struct launch *launch,
                                      unsigned threads)
{
    double blocks = (double)launch->grid.x * launch->grid.y * launch->grid.z;
    size_t most = sim_resident_blocks(
        threads, launch->kernel->static_shared_bytes + launch->shared_bytes);
    if (blocks > (double)most)
        return sim_refuse(launch->site, cudaErrorCooperativeLaunchTooLarge,
                          "all %.0f blocks must run at once, and only %zu fit",
                          blocks, most);
    return cudaSuccess;
}

static cudaError_t check_shape(const void *site, const char *what, dim3 shape,
                               const int limits[3])
{
    const unsigned sizes[3] = {shape.x, shape.y, shape.z};
    for (int axis = 0; axis < 3; axis++)
        if (sizes[axis] == 0 || sizes[axis] > (unsigned)limits[axis])
            return sim_refuse(
                site, cudaErrorInvalidValue,
                "the %s's size in %c is %u; it must be from 1 to %d", what,
                "xyz"[axis], sizes[axis], limits[axis]);
    return cudaSuccess;
}

/* Each of an SM's four schedulers has a quarter of its registers, and gives
 * them to whole warps, eight a thread at a time. */
static unsigned most_threads_with(unsigned registers)
{
    enum { SCHEDULERS = 4, GRANULE = 8 };
    size_t for_a_warp = round_up(larger(registers, 1), GRANULE) * WARP_SIZE;
    return sim_device.regsPerBlock / SCHEDULERS / for_a_warp * SCHEDULERS *
           WARP_SIZE;
}

static cudaError_t check_resources(const struct launch *launch,
                                   unsigned threads)
{
    enum { MOST_LOCAL_BYTES = 512 << 10 };
    const struct sim_kernel *kernel = launch->kernel;
    if (kernel->local_bytes > MOST_LOCAL_BYTES)
        return sim_refuse(
            launch->site, cudaErrorInvalidValue,
            "each thread has %zu bytes of local arrays; the limit is %d",
            kernel->local_bytes, MOST_LOCAL_BYTES);
    if (threads > most_threads_with(kernel->registers))
        return sim_refuse(launch->site, cudaErrorLaunchOutOfResources,
                          "the kernel needs %u registers a thread, so a block "
                          "can have only %u threads, and not %u",
                          kernel->registers,
                          most_threads_with(kernel->registers), threads);
    if (!kernel->registers &&
        threads > most_threads_with(kernel->likely_registers) &&
        sim_warn(launch->site,
                 "the kernel seems to need over %u registers a thread; if so, "
                 "a GPU will refuse a block of %u threads",
                 kernel->likely_registers, threads))
        sim_note("Use a smaller block, or __launch_bounds__. With nvcc "
                 "installed, simcc would know.");
    return cudaSuccess;
}

static cudaError_t check_launch(const struct launch *launch)
{
    size_t dynamic_limit = sim_dynamic_shared_limit(launch->kernel);
    dim3 block = launch->block;
    double threads = (double)block.x * block.y * block.z;
    unsigned bound = launch->kernel->max_threads;
    if (threads > MAX_BLOCK_THREADS)
        return sim_refuse(launch->site, cudaErrorInvalidValue,
                          "%s; the limit is %s",
                          describe_block(block, threads).text,
                          sim_with_commas(MAX_BLOCK_THREADS).text);
    if (bound && threads > bound)
        return sim_refuse(launch->site, cudaErrorInvalidValue,
                          "the block has %.0f threads; the kernel's "
                          "__launch_bounds__ allows %u",
                          threads, bound);
    if (launch->shared_bytes > dynamic_limit)
        return sim_refuse(launch->site, cudaErrorInvalidValue,
                          "the launch asks for %zu bytes of shared memory; the "
                          "limit is %zu until cudaFuncSetAttribute raises it",
                          launch->shared_bytes, dynamic_limit);
    cudaError_t error =
        check_shape(launch->site, "block", block, sim_device.maxThreadsDim);
    if (!error)
        error = check_shape(launch->site, "grid", launch->grid,
                            sim_device.maxGridSize);
    if (!error)
        error = check_resources(launch, (unsigned)threads);
    if (!error && launch->is_cooperative)
        error = check_all_resident(launch, (unsigned)threads);
    return error;
}

static void run_launch(const struct task *task)
{
    if (sim_kernels_on())
        sim_run_grid((const void *)task->details);
}

static cudaError_t submit(struct launch launch, void *const *arguments)
{
    size_t offset = round_up(sizeof launch, ARGUMENT_ALIGNMENT);
    struct task *task =
        sim_new_task(run_launch, launch.kernel->name, launch.site,
                     offset + launch.kernel->parameter_bytes);
    task->is_kernel = true;
    launch.arguments = task->details + offset;
    sim_pack_arguments(&launch, task->details + offset, arguments);
    memcpy(task->details, &launch, sizeof launch);
    return sim_submit(launch.stream, task);
}

static cudaError_t launch_kernel(const void *address, struct launch launch,
                                 void *const *arguments)
{
    ONE_HOST_THREAD_AT_A_TIME;
    launch.site = CALLER;
    launch.kernel = sim_find_kernel(address);
    if (!launch.kernel)
        return sim_refuse_kernel(launch.site);
    launch.shared_limit = find_shared_limit(address)
                              ? sim_device.sharedMemPerBlockOptin
                              : sim_device.sharedMemPerBlock;
    cudaError_t error = sim_context_error();
    if (!error)
        error = check_launch(&launch);
    if (!error)
        error = submit(launch, arguments);
    return !error && sim_launches_block() ? sim_wait() : error;
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block,
                             void **arguments, size_t shared_bytes,
                             cudaStream_t stream)
{
    return launch_kernel(kernel,
                         (struct launch){.grid = grid,
                                         .block = block,
                                         .shared_bytes = shared_bytes,
                                         .stream = stream},
                         arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid,
                                        dim3 block, void **arguments,
                                        size_t shared_bytes,
                                        cudaStream_t stream)
{
    return launch_kernel(kernel,
                         (struct launch){.grid = grid,
                                         .block = block,
                                         .shared_bytes = shared_bytes,
                                         .stream = stream,
                                         .is_cooperative = true},
                         arguments);
}
