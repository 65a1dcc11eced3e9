// Chapter 12: the test for the exercise with a fork and a join.
#include "../../common/arrays.h"

#include "../../../../tangled/12-streams/pipeline.h"

static cudaStream_t stream_for_a, stream_for_b;
static const unsigned *d_input_of_a;

inline void watched_work(Job job, cudaStream_t stream)
{
    bool is_a = job.d_in == d_input_of_a;
    ck_assert_msg(stream == (is_a ? stream_for_a : stream_for_b),
                  "job %s is in the wrong stream", is_a ? "a" : "b");
    work(job, stream);
}

#define work(...) watched_work(__VA_ARGS__)

#include <fork.cu>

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

static void run_captured_work(cudaStream_t stream, cudaStream_t helper)
{
    cudaStreamCaptureStatus status;
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    ASSERT_CUDA(cudaStreamIsCapturing(helper, &status));
    ck_assert_msg(status != cudaStreamCaptureStatusNone,
                  "helper was never made to wait for stream");
    ASSERT_CUDA(cudaStreamEndCapture(stream, &graph));
    ASSERT_CUDA(cudaGraphInstantiate(&ready, graph, 0));
    ASSERT_CUDA(cudaGraphLaunch(ready, stream));
    ASSERT_CUDA(cudaStreamSynchronize(stream));
    cudaGraphExecDestroy(ready), cudaGraphDestroy(graph);
}

// Only the device's arrays are the answer's business.
static Job with_decoy(Job job, unsigned *h_decoy)
{
    job.h_in = job.h_out = h_decoy;
    return job;
}

static void check_fork(size_t a_size, size_t b_size, int first_stream,
                       bool is_captured)
{
    TRYING("jobs of %zu and %zu elements%s", a_size, b_size,
           is_captured ? ", captured in a graph" : "");
    create_streams();
    cudaStream_t stream = streams[first_stream];
    cudaStream_t helper = streams[(first_stream + 3) % STREAMS];
    Job a = new_job(a_size, 1 + a_size % 7, true);
    Job b = new_job(b_size, 8 + b_size % 5, true);
    unsigned *h_decoy = new_host_array(4 * (a_size + b_size), true);
    cudaEvent_t event;
    ASSERT_CUDA(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));

    if (is_captured)
        ASSERT_CUDA(
            cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    send(a, stream), send(b, stream);
    d_input_of_a = a.d_in, stream_for_a = stream, stream_for_b = helper;
    work_on_both(with_decoy(a, h_decoy), with_decoy(b, h_decoy + a_size),
                 stream, helper, event);
    fetch(b, stream), fetch(a, stream);
    if (is_captured)
        run_captured_work(stream, helper);
    ASSERT_CUDA(cudaStreamSynchronize(stream));

    assert_results(b, "job b");
    assert_results(a, "job a");
    free_job(a, true), free_job(b, true);
    cudaEventDestroy(event), cudaFreeHost(h_decoy);
    destroy_streams();
}

TEST(both_jobs_are_done_between_the_copies)
{
    check_fork(1, 1, 2, true);
    check_fork(300, 5003, 1, true);
    check_fork(256, 33, 3, false);
}

// counted: two jobs
// budget: 1 kernel in a row
COUNTED_TEST(the_jobs_are_side_by_side)
{
    check_fork(1000, 257, 0, true);
}
