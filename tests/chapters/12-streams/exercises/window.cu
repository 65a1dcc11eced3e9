// Chapter 12: the test for the exercise with small buffers.
#include "../../common/arrays.h"

static struct {
    cudaStream_t streams[16];
    int stream_count;
    bool has_waited, has_copied_late, has_allocated;
} seen;

static bool was_used(cudaStream_t stream)
{
    for (int s = 0; s < seen.stream_count; s++)
        if (seen.streams[s] == stream)
            return true;
    return false;
}

static cudaStream_t watched(cudaStream_t stream)
{
    if (!was_used(stream) && seen.stream_count < 16)
        seen.streams[seen.stream_count++] = stream;
    return stream;
}

static cudaError_t watched_copy(void *to, const void *from, size_t bytes,
                                cudaMemcpyKind kind, cudaStream_t stream = 0)
{
    seen.has_copied_late |= seen.has_waited;
    return cudaMemcpyAsync(to, from, bytes, kind, watched(stream));
}

// A wait before any work has been queued does no harm.
#define WAITING(call) (seen.has_waited = seen.stream_count > 0, call)
#define ALLOCATING(call) (seen.has_allocated = true, call)

#define cudaMemcpyAsync watched_copy
#define cudaStreamWaitEvent(s, ...) cudaStreamWaitEvent(watched(s), __VA_ARGS__)
#define cudaDeviceSynchronize() WAITING(cudaDeviceSynchronize())
#define cudaStreamSynchronize(s) WAITING(cudaStreamSynchronize(s))
#define cudaEventSynchronize(e) WAITING(cudaEventSynchronize(e))
#define cudaMalloc(...) ALLOCATING(cudaMalloc(__VA_ARGS__))
#define cudaMallocAsync(...) ALLOCATING(cudaMallocAsync(__VA_ARGS__))

#include <window.cu>

static void assert_results(Job job, const char *name)
{
    size_t wrong = count_wrong(job);
    for (size_t i = 0; i < job.n; i++) {
        unsigned expected = scramble(job.h_in[i], job.steps);
        ck_assert_msg(job.h_out[i] == expected,
                      "element %zu of %s is %u, not %u", i, name, job.h_out[i],
                      expected);
    }
    ck_assert_msg(wrong == 0, "%s was not ready in time", name);
}

static void check_calls(bool needs_every_stream)
{
    ck_assert_msg(!seen.has_copied_late, "it waits before the end");
    ck_assert_msg(!seen.has_allocated, "it allocates device memory of its own");
    for (int s = 0; needs_every_stream && s < STREAMS; s++)
        ck_assert_msg(was_used(streams[s]), "stream %d was not used", s);
}

static void check_scrambling(size_t n, size_t room, int steps)
{
    size_t bytes = room * sizeof(unsigned);
    TRYING("n = %zu, room = %zu and steps = %d", n, room, steps);
    unsigned *d_buffers[STREAMS], first;
    create_streams();
    for (int s = 0; s < STREAMS; s++) {
        ASSERT_CUDA(cudaMalloc(&d_buffers[s], bytes));
        ASSERT_CUDA(cudaMemset(d_buffers[s], 0, bytes));
    }
    ASSERT_CUDA(cudaDeviceSynchronize());
    Job job = new_job(n, steps, true);
    fill_inputs(job.h_out, n);
    seen = {};
    scramble_all(job.h_out, n, job.steps, d_buffers, room);
    assert_results(job, "the array");
    check_calls(n >= STREAMS * room);
    for (int s = 0; s < STREAMS; s++) {
        ASSERT_CUDA(
            cudaMemcpy(&first, d_buffers[s], sizeof first, cudaMemcpyDefault));
        ck_assert_msg(first || n < STREAMS * room, "buffer %d was not used", s);
        cudaFree(d_buffers[s]);
    }
    free_job(job, true);
    destroy_streams();
}

TEST(a_large_array_goes_through_small_buffers)
{
    const size_t sizes[] = {0, 1, 299, 300, 301, 1201, 10007};
    for (size_t n : sizes)
        check_scrambling(n, 300, 3);
    check_scrambling(9, 2, 1);
    check_scrambling(1024, 256, 0);
    check_scrambling(500, 7, 40);
    check_scrambling(12345, 2500, 2);
}

// counted: 3,001 elements and a room of 300
// budget: 6 kernels in a row
// least: 3,001 new words stored
COUNTED_TEST(the_streams_work_side_by_side)
{
    check_scrambling(3001, 300, 4);
}
