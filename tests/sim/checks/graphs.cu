// Mistakes in captured graphs, and near misses that must pass.
#include <assert.h>

#include <thread>
#include <vector>

#include "reports.h"

enum { BYTES = 32 * sizeof(int) };

static __global__ void fill(int *to, int value)
{
    to[threadIdx.x] = value;
}

static __global__ void move(int *to, const int *from)
{
    to[threadIdx.x] = from[threadIdx.x];
}

static cudaStream_t new_stream(void)
{
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    return stream;
}

static int *new_ints(void)
{
    int *ints;
    cudaMalloc(&ints, BYTES);
    cudaMemset(ints, 0, BYTES);
    cudaDeviceSynchronize();
    return ints;
}

static void hand_over(cudaStream_t from, cudaStream_t to)
{
    cudaEvent_t event;
    cudaEventCreate(&event);
    cudaEventRecord(event, from);
    cudaStreamWaitEvent(to, event);
}

// The work gets the captured stream, and another that it may bring in.
template <class Work>
cudaGraphExec_t
capture(Work work, cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal)
{
    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    cudaDeviceSynchronize();
    cudaStreamBeginCapture(stream, mode);
    work(stream, new_stream());
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&runnable, graph, 0);
    cudaGraphDestroy(graph);
    cudaDeviceSynchronize();
    return runnable;
}

static void replay(cudaGraphExec_t runnable)
{
    cudaStream_t stream = new_stream();
    cudaGraphLaunch(runnable, stream);
    cudaGraphLaunch(runnable, stream);
    cudaStreamSynchronize(stream);
    cudaGraphExecDestroy(runnable);
}

// A scenario that captures some statements, and runs the graph twice.
#define IN_GRAPH(...)                                                   \
    [](int *data __attribute__((unused))) {                             \
        replay(capture([=](cudaStream_t stream, cudaStream_t side       \
                           __attribute__((unused))) { __VA_ARGS__; })); \
    }

TEST(branches_race_unless_an_event_joins_them)
{
    assert_error("by fill, captured in a graph at",
                 IN_GRAPH(hand_over(stream, side);
                          fill<<<1, 32, 0, stream>>>(data, 1);
                          move<<<1, 32, 0, side>>>(data + 32, data);
                          hand_over(side, stream)));
    assert_no_report(IN_GRAPH(
        fill<<<1, 32, 0, stream>>>(data, 1); hand_over(stream, side);
        move<<<1, 32, 0, side>>>(data + 32, data);
        move<<<1, 32, 0, stream>>>(data + 64, data); hand_over(side, stream);
        move<<<1, 32, 0, stream>>>(data, data + 32)));
}

TEST(a_join_that_comes_too_late_does_not_help)
{
    assert_error("this read does not wait for the write",
                 IN_GRAPH(hand_over(stream, side);
                          cudaMemsetAsync(data, 1, BYTES, side);
                          move<<<1, 32, 0, stream>>>(data + 32, data);
                          hand_over(side, stream)));
    assert_error("this write does not wait for the read",
                 IN_GRAPH(hand_over(stream, side);
                          move<<<1, 32, 0, side>>>(data + 32, data);
                          cudaMemcpyAsync(data, data + 64, BYTES,
                                          cudaMemcpyDefault, stream);
                          hand_over(side, stream)));
}

TEST(many_forks_that_share_lanes_give_no_report)
{
    assert_no_report(IN_GRAPH(for (int round = 0; round < 40; round++) {
        cudaStream_t branches[3];
        fill<<<1, 32, 0, stream>>>(data, round);
        for (int b = 0; b < 3; b++) {
            hand_over(stream, branches[b] = new_stream());
            move<<<1, 32, 0, branches[b]>>>(data + 32 * (1 + (b + round) % 3),
                                            data);
        }
        for (cudaStream_t branch : branches) {
            hand_over(branch, stream);
            cudaStreamDestroy(branch);
        }
    }));
}

static cudaGraphExec_t fill_on_a_branch(int *data)
{
    static int value;
    return capture([=](cudaStream_t stream, cudaStream_t side) {
        hand_over(stream, side);
        fill<<<1, 32, 0, stream>>>(data + 32, 1);
        fill<<<1, 32, 0, side>>>(data, ++value);
        hand_over(side, stream);
    });
}

TEST(a_launch_is_ordered_in_its_stream_and_after_its_own_last_launch)
{
    assert_no_report([](int *data) {
        cudaGraphExec_t runnable = fill_on_a_branch(data);
        cudaStream_t one = new_stream(), other = new_stream();
        fill<<<1, 32, 0, one>>>(data, 7);
        cudaGraphLaunch(runnable, one);
        cudaGraphLaunch(runnable, other);
        move<<<1, 32, 0, other>>>(data + 64, data);
    });
    assert_error("does not wait", [](int *data) {
        cudaGraphExec_t one = fill_on_a_branch(data),
                        other = fill_on_a_branch(data);
        cudaGraphLaunch(one, new_stream());
        cudaGraphLaunch(other, new_stream());
    });
}

TEST(external_events_order_a_graph_with_other_streams)
{
    assert_no_report([](int *data) {
        cudaEvent_t ready, done;
        cudaEventCreate(&ready);
        cudaEventCreate(&done);
        cudaGraphExec_t runnable =
            capture([=](cudaStream_t stream, cudaStream_t) {
                cudaStreamWaitEvent(stream, ready, cudaEventWaitExternal);
                move<<<1, 32, 0, stream>>>(data + 32, data);
                cudaEventRecordWithFlags(done, stream, cudaEventRecordExternal);
            });
        cudaStream_t outside = new_stream();
        fill<<<1, 32, 0, outside>>>(data, 1);
        cudaEventRecord(ready, outside);
        cudaGraphLaunch(runnable, new_stream());
        cudaStreamWaitEvent(outside, done);
        fill<<<1, 32, 0, outside>>>(data, 2);
    });
}

TEST(work_that_names_no_stream_escapes_a_capture)
{
    assert_warning("fill was queued during a capture, but on the default",
                   IN_GRAPH(fill<<<1, 32, 0, stream>>>(data, 1);
                            fill<<<1, 32>>>(data + 32, 2)));
    assert_warning("a memset was queued during a capture",
                   IN_GRAPH(cudaMemset(data, 0, BYTES);
                            move<<<1, 32, 0, stream>>>(data + 32, data)));
    assert_warning(
        "a copy was queued during a capture",
        IN_GRAPH(fill<<<1, 32, 0, stream>>>(data, 1);
                 cudaMemcpyAsync(data + 32, data, BYTES, cudaMemcpyDefault)));
}

TEST(so_does_work_on_a_stream_that_was_never_brought_in)
{
    assert_warning("on a stream that is no part of it",
                   IN_GRAPH(fill<<<1, 32, 0, side>>>(data, 1);
                            move<<<1, 32, 0, stream>>>(data + 32, data)));
    assert_warning("is not in the graph",
                   IN_GRAPH((void)stream; fill<<<1, 32, 0, side>>>(data, 1)));
}

TEST(other_business_may_go_on_during_a_capture)
{
    assert_no_report([](int *data) {
        int *first = new_ints(), *second = new_ints(), *third = new_ints();
        replay(capture([=](cudaStream_t stream, cudaStream_t side) {
            move<<<1, 32, 0, stream>>>(first, data);
            move<<<1, 32, 0, side>>>(second, data);
            std::thread([=] { fill<<<1, 32>>>(third, 1); }).join();
        }));
    });
    assert_no_report([](int *data) {
        replay(capture(
            [=](cudaStream_t stream, cudaStream_t) {
                int *table;
                cudaMalloc(&table, BYTES);
                fill<<<1, 32>>>(table, 1);
                cudaStreamSynchronize(NULL);
                move<<<1, 32, 0, stream>>>(data, table);
            },
            cudaStreamCaptureModeRelaxed));
    });
}

static void send_a_local(int *to, cudaStream_t stream)
{
    int values[32] = {1};
    cudaMemcpyAsync(to, values, BYTES, cudaMemcpyHostToDevice, stream);
}

TEST(a_captured_copy_needs_its_host_memory_to_last)
{
    assert_error("has been freed",
                 IN_GRAPH(std::vector<int> values(64, 1);
                          cudaMemcpyAsync(data, &values[32], BYTES,
                                          cudaMemcpyDefault, stream)));
    assert_error("the destination of this captured copy is gone",
                 IN_GRAPH(void *results = malloc(1 << 20); cudaMemcpyAsync(
                              results, data, BYTES, cudaMemcpyDefault, stream);
                          free(results)));
    assert_error("a function that has returned",
                 IN_GRAPH(send_a_local(data, stream)));
}

TEST(a_captured_loop_cannot_send_its_variable)
{
    assert_warning("source has changed since it was captured",
                   IN_GRAPH(static int step; for (step = 0; step < 3; step++)
                                cudaMemcpyAsync(data + step, &step, 4,
                                                cudaMemcpyDefault, stream)));
}

TEST(host_memory_may_be_refilled_between_launches_and_freed_after)
{
    assert_no_report([](int *data) {
        std::vector<int> in(32, 1);
        int out[32];
        cudaGraphExec_t runnable = capture([&](cudaStream_t stream,
                                               cudaStream_t) {
            std::vector<int> unrelated(32);
            cudaMemcpyAsync(data, in.data(), BYTES, cudaMemcpyDefault, stream);
            cudaMemcpyAsync(data, in.data(), BYTES, cudaMemcpyDefault, stream);
            cudaMemcpyAsync(out, data, BYTES, cudaMemcpyDefault, stream);
        });
        for (in[0] = 0; in[0] < 3; in[0]++) {
            cudaGraphLaunch(runnable, NULL);
            cudaDeviceSynchronize();
            assert(out[0] == in[0]);
        }
        std::thread([=] { replay(runnable); }).join();
    });
}

TEST(a_graph_has_its_own_memory_only_until_it_frees_it)
{
    assert_no_report(IN_GRAPH(int *scratch;
                              cudaMallocAsync(&scratch, BYTES, stream);
                              fill<<<1, 32, 0, stream>>>(scratch, 1);
                              move<<<1, 32, 0, stream>>>(data, scratch);
                              cudaFreeAsync(scratch, stream)));
    assert_error("that nothing wrote",
                 IN_GRAPH(int *scratch;
                          cudaMallocAsync(&scratch, BYTES, stream);
                          fill<<<1, 32, 0, stream>>>(scratch, 1);
                          cudaFreeAsync(scratch, stream);
                          move<<<1, 32, 0, stream>>>(data, scratch)));
    assert_error(
        "this write does not wait for the write",
        IN_GRAPH(int *scratch; cudaMallocAsync(&scratch, BYTES, stream);
                 hand_over(stream, side); fill<<<1, 32, 0, side>>>(scratch, 1);
                 cudaFreeAsync(scratch, stream); hand_over(side, stream)));
}
