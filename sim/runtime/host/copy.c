/* The runtime calls that copy and fill memory. */
#include <string.h>

#include "measure/tallies.h"
#include "check/check.h"
#include "host/host.h"

struct copy {
    char *to;
    const char *from; /* NULL for a fill */
    size_t to_pitch, from_pitch, width, height;
    int byte;
    bool is_awaited; /* the host waits for it before doing anything else */
};

struct request {
    const void *site;
    enum cudaMemcpyKind kind;
    cudaStream_t stream;
    bool is_async, allows_symbol;
};

static cudaError_t check_allocated(const void *site, const char *role,
                                   const void *pointer, size_t size,
                                   bool allow_symbol)
{
    const struct region *region = sim_region_at(pointer);
    if (!region || (region->name && !allow_symbol && !region->address_taken &&
                    region->space != MANAGED))
        return sim_refuse(site, cudaErrorInvalidValue,
                          "the %s is not in device memory; check the order of "
                          "the arguments and the direction",
                          role);
    if (region->freed_at)
        return sim_refuse(site, cudaErrorInvalidValue, "the %s was freed at %s",
                          role, sim_place(region->freed_at).text);
    if (!span_holds(region->span, pointer, size))
        return sim_refuse(site, cudaErrorInvalidValue,
                          "the %s has room for %zu bytes, not %zu", role,
                          (size_t)(region->span.start + region->span.size -
                                   (const char *)pointer),
                          size);
    return cudaSuccess;
}

cudaError_t sim_check_device_range(const void *site, const char *role,
                                   const void *pointer, size_t size)
{
    return check_allocated(site, role, pointer, size, false);
}

static size_t extent(size_t pitch, const struct copy *copy)
{
    size_t size;
    bool overflows = __builtin_mul_overflow(copy->height - 1, pitch, &size) ||
                     __builtin_add_overflow(size, copy->width, &size);
    return overflows ? SIZE_MAX : size;
}

static cudaError_t check_end(struct request request, const char *role,
                             const void *pointer, size_t size, bool on_device)
{
    if (!pointer)
        return sim_refuse(request.site, cudaErrorInvalidValue, "the %s is NULL",
                          role);
    if (on_device || span_holds(sim_heap, pointer, 1))
        return check_allocated(request.site, role, pointer, size,
                               request.allows_symbol);
    return cudaSuccess;
}

/* The part of a region that one row covers; its region is NULL if pageable. */
static struct access row_access(const struct task *task, const char *row,
                                size_t width, enum access_kind kind)
{
    struct region *region = sim_region_at(row);
    if (!region && span_holds(sim_heap, row, 1) && !sim_heap_is_mapped(row))
        sim_die_at(task->site, "this %s ran after its memory was freed",
                   verb(kind));
    if (!region || !span_holds(region->span, row, width))
        return (struct access){0};
    if (region->freed_at)
        sim_die_at(task->site, "this %s ran after its memory was freed at %s",
                   verb(kind), sim_place(region->freed_at).text);
    return (struct access){region, (size_t)(row - region->span.start), width,
                           find_site(task->site, kind)};
}

static void check_row(const struct copy *copy, const struct access *row)
{
    if (row->region && row->region->records)
        sim_check_copy(row, !copy->is_awaited && (host_may_use(row->region) ||
                                                  sim_has_several_streams));
}

static void run_copy(const struct task *task)
{
    const struct copy *copy = (const void *)task->details;
    bool warned = false;
    for (size_t row = 0; row < copy->height; row++) {
        char *to = copy->to + row * copy->to_pitch;
        const char *from =
            copy->from ? copy->from + row * copy->from_pitch : NULL;
        struct access source = row_access(task, from, copy->width, READ);
        struct access target = row_access(task, to, copy->width, WRITE);
        check_row(copy, &source);
        check_row(copy, &target);
        if (source.region && !warned && !sim_reported_error() &&
            (!target.region || target.region->space == PINNED))
            warned = sim_check_copied_back(&source);
        if (target.region)
            sim_copy_written(target.region, target.offset, source.region,
                             source.offset, copy->width);
        if (from)
            memmove(to, from, copy->width);
        else
            memset(to, copy->byte, copy->width);
    }
}

static bool is_device_only(const void *pointer)
{
    const struct region *region = sim_region_at(pointer);
    return region && !host_may_use(region);
}

/* The rules are those of "API synchronization behavior" in NVIDIA's manual: an
 * asynchronous copy takes pageable data at once, and waits to deliver it. */
static cudaError_t submit(struct request request, struct copy copy)
{
    cudaError_t error = sim_find_stream(request.site, &request.stream);
    if (error)
        return error;
    bool is_async = request.is_async, is_captured = request.stream->capture;
    copy.is_awaited = is_async ? !is_captured && !sim_region_at(copy.to)
                               : !is_device_only(copy.to) ||
                                     (copy.from && !is_device_only(copy.from));
    bool stages = copy.from && is_async && !is_captured && !copy.is_awaited &&
                  !sim_region_at(copy.from);
    size_t staged_bytes = stages ? extent(copy.from_pitch, &copy) : 0;
    struct task *task =
        sim_new_task(run_copy, copy.from ? "a copy" : "a memset", request.site,
                     sizeof copy + staged_bytes);
    struct copy *queued = (void *)task->details;
    *queued = copy;
    if (stages)
        queued->from = memcpy(queued + 1, copy.from, staged_bytes);
    if (copy.from)
        sim_tally_copy(request.site, sim_region_at(copy.from),
                       sim_region_at(copy.to), copy.width * copy.height);
    error = sim_submit(request.stream, task);
    return error || !copy.is_awaited
               ? error
               : sim_wait_for_stream(request.site, request.stream);
}

static cudaError_t copy_rows(struct request request, void *to, size_t to_pitch,
                             const void *from, size_t from_pitch, size_t width,
                             size_t height)
{
    enum cudaMemcpyKind kind = request.kind;
    cudaError_t error = sim_context_error();
    if (error)
        return error;
    if ((unsigned)kind > cudaMemcpyDefault)
        return sim_refuse(request.site, cudaErrorInvalidMemcpyDirection,
                          "%d is not a direction", kind);
    if (width == 0 || height == 0)
        return cudaSuccess;
    if (width > to_pitch || width > from_pitch)
        return sim_refuse(request.site, cudaErrorInvalidPitchValue,
                          "a row of %zu bytes is wider than its pitch", width);

    struct copy copy = {to,    from,   to_pitch, from_pitch,
                        width, height, 0,        false};
    bool both = kind == cudaMemcpyDeviceToDevice;
    error = check_end(request, "destination", to, extent(to_pitch, &copy),
                      both || kind == cudaMemcpyHostToDevice);
    if (!error)
        error = check_end(request, "source", from, extent(from_pitch, &copy),
                          both || kind == cudaMemcpyDeviceToHost);
    if (error)
        return error;
    if (!sim_region_at(to))
        sim_check_host_buffer(request.site, "destination", to,
                              extent(to_pitch, &copy));
    if (!sim_region_at(from))
        sim_check_host_buffer(request.site, "source", from,
                              extent(from_pitch, &copy));
    return submit(request, copy);
}

#define BLOCKING(direction) \
    ((struct request){.site = CALLER, .kind = (direction)})
#define ASYNC(direction) \
    ((struct request){CALLER, (direction), stream, .is_async = true})

cudaError_t sim_copy_rows(const void *site, void *to, size_t to_pitch,
                          const void *from, size_t from_pitch, size_t width,
                          size_t height, enum cudaMemcpyKind kind)
{
    return copy_rows((struct request){.site = site, .kind = kind}, to, to_pitch,
                     from, from_pitch, width, height);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size,
                       enum cudaMemcpyKind kind)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return copy_rows(BLOCKING(kind), to, size, from, size, size, 1);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size,
                            enum cudaMemcpyKind kind, cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return copy_rows(ASYNC(kind), to, size, from, size, size, 1);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from,
                         size_t from_pitch, size_t width, size_t height,
                         enum cudaMemcpyKind kind)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return copy_rows(BLOCKING(kind), to, to_pitch, from, from_pitch, width,
                     height);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from,
                              size_t from_pitch, size_t width, size_t height,
                              enum cudaMemcpyKind kind, cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return copy_rows(ASYNC(kind), to, to_pitch, from, from_pitch, width,
                     height);
}

static cudaError_t copy_symbol(struct request request, const void *symbol,
                               void *to, const void *from, size_t size)
{
    cudaError_t error = sim_check_symbol(request.site, symbol);
    request.allows_symbol = true;
    return error ? error : copy_rows(request, to, size, from, size, size, 1);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from,
                               size_t size, size_t offset,
                               enum cudaMemcpyKind kind)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return copy_symbol(BLOCKING(kind), symbol, (char *)symbol + offset, from,
                       size);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size,
                                 size_t offset, enum cudaMemcpyKind kind)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return copy_symbol(BLOCKING(kind), symbol, to,
                       (const char *)symbol + offset, size);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from,
                                    size_t size, size_t offset,
                                    enum cudaMemcpyKind kind,
                                    cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return copy_symbol(ASYNC(kind), symbol, (char *)symbol + offset, from,
                       size);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size,
                                      size_t offset, enum cudaMemcpyKind kind,
                                      cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return copy_symbol(ASYNC(kind), symbol, to, (const char *)symbol + offset,
                       size);
}

static cudaError_t fill_rows(struct request request, void *to, size_t pitch,
                             int byte, size_t width, size_t height)
{
    cudaError_t error = sim_context_error();
    if (error || width == 0 || height == 0)
        return error;
    if (width > pitch)
        return sim_refuse(request.site, cudaErrorInvalidValue,
                          "a row of %zu bytes is wider than its pitch", width);
    struct copy fill = {to, NULL, pitch, 0, width, height, byte, false};
    error = sim_check_device_range(request.site, "destination", to,
                                   extent(pitch, &fill));
    return error ? error : submit(request, fill);
}

cudaError_t cudaMemset(void *pointer, int byte, size_t size)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return fill_rows(BLOCKING(cudaMemcpyDefault), pointer, size, byte, size, 1);
}

cudaError_t cudaMemsetAsync(void *pointer, int byte, size_t size,
                            cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return fill_rows(ASYNC(cudaMemcpyDefault), pointer, size, byte, size, 1);
}

cudaError_t cudaMemset2D(void *pointer, size_t pitch, int byte, size_t width,
                         size_t height)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return fill_rows(BLOCKING(cudaMemcpyDefault), pointer, pitch, byte, width,
                     height);
}

cudaError_t cudaMemset2DAsync(void *pointer, size_t pitch, int byte,
                              size_t width, size_t height, cudaStream_t stream)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return fill_rows(ASYNC(cudaMemcpyDefault), pointer, pitch, byte, width,
                     height);
}
