// Results that are used before the work was waited for.
#include <assert.h>

#include <atomic>

#include "reports.h"

static cudaStream_t new_stream(unsigned flags = cudaStreamDefault)
{
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, flags);
    return stream;
}

template <cudaError_t (*allocate)(void **, size_t, unsigned)>
static int *new_ints()
{
    void *memory;
    allocate(&memory, 1024, 1);
    memset(memory, 0, 1024);
    return (int *)memory;
}

static const auto pinned = new_ints<cudaHostAlloc>;
static const auto managed = new_ints<cudaMallocManaged>;

static void fill(int *to, int value, cudaStream_t stream = nullptr)
{
    launch(1, 32, [=] __device__() { to[threadIdx.x] = value; }, stream);
}

static void move(int *to, const int *from, cudaStream_t stream = nullptr)
{
    launch(
        1, 32, [=] __device__() { to[threadIdx.x] = from[threadIdx.x]; },
        stream);
}

TEST(the_host_must_wait_for_an_asynchronous_copy)
{
    assert_error("this host read does not wait", [](int *data) {
        int *host = pinned();
        cudaMemcpyAsync(host, data, 128, cudaMemcpyDeviceToHost);
        printf("%d", host[3]);
    });
    assert_error("this host write does not wait", [](int *data) {
        int *host = pinned();
        cudaMemcpyAsync(data, host, 128, cudaMemcpyHostToDevice, new_stream());
        host[3] = 1;
    });
    assert_error("this host read does not wait", [](int *data) {
        static int host[32], zeros[32];
        cudaHostRegister(host, sizeof host, 0);
        cudaMemcpyAsync(host, data, sizeof host, cudaMemcpyDeviceToHost);
        printf("%d", memcmp(host, zeros, sizeof host));
    });
}

TEST(the_host_may_use_the_rest_of_a_buffer_and_pageable_memory)
{
    assert_no_report([](int *data) {
        int *host = pinned(), pageable[2] = {7, 0};
        cudaStream_t stream = new_stream();
        cudaMemcpyAsync(data + 64, host, 128, cudaMemcpyHostToDevice, stream);
        host[32] = host[0] + 1;
        cudaMemcpyAsync(data, pageable, 4, cudaMemcpyHostToDevice, stream);
        pageable[0] = 8;
        cudaMemcpyAsync(pageable + 1, data, 4, cudaMemcpyDeviceToHost, stream);
        assert(pageable[1] == 7);
    });
}

static __managed__ int managed_variable;

TEST(the_host_must_wait_before_it_reads_managed_memory)
{
    assert_error("queued on the default stream", [](int *) {
        int *both = managed();
        fill(both, 1);
        printf("%d", both[0]);
    });
    assert_error("'managed_variable'", [](int *) {
        launch(1, 1, [] __device__() { managed_variable = 1; });
        printf("%d", managed_variable);
    });
}

TEST(the_host_may_share_atomics_with_a_running_kernel)
{
    assert_no_report([](int *) {
        int *both = managed();
        launch(1, 32, [=] __device__() { atomicAdd_system(both, 1); });
        __atomic_fetch_add(both, 1, __ATOMIC_RELAXED);
        assert(both[0] >= 1);
    });
}

TEST(waiting_for_the_wrong_stream_or_an_early_event_does_not_help)
{
    assert_error("queued on stream 1", [](int *data) {
        int *both = managed();
        cudaStream_t one = new_stream(), other = new_stream();
        fill(both, 1, one);
        fill(data, 1, other);
        cudaStreamSynchronize(other);
        printf("%d", both[0]);
    });
    assert_error("does not wait", [](int *) {
        int *both = managed();
        cudaEvent_t event;
        cudaEventCreate(&event);
        cudaEventRecord(event);
        fill(both, 1);
        cudaEventSynchronize(event);
        printf("%d", both[0]);
    });
}

TEST(streams_race_unless_something_joins_them)
{
    enum Join { NOTHING, EVENT, HOST, QUERY, DEFAULT_STREAM };
    auto hand_over = [](Join join, unsigned flags = cudaStreamDefault) {
        return [=](int *data) {
            cudaStream_t one = new_stream(flags), other = new_stream(flags);
            cudaEvent_t event;
            cudaEventCreate(&event);
            fill(data, 1, one);
            move(data + 200, data, one);
            cudaEventRecord(event, one);
            if (join == EVENT)
                cudaStreamWaitEvent(other, event);
            if (join == HOST)
                cudaStreamSynchronize(one);
            while (join == QUERY && cudaEventQuery(event) == cudaErrorNotReady)
                ;
            if (join == DEFAULT_STREAM)
                fill(data + 300, 1);
            move(data + 100, data, other);
        };
    };
    assert_error("cudaStreamWaitEvent", hand_over(NOTHING));
    assert_no_report(hand_over(EVENT));
    assert_no_report(hand_over(HOST));
    assert_no_report(hand_over(QUERY));
    assert_no_report(hand_over(DEFAULT_STREAM));
    assert_error("does not wait",
                 hand_over(DEFAULT_STREAM, cudaStreamNonBlocking));
}

TEST(a_copy_races_with_a_kernel_in_another_stream)
{
    assert_error("by a copy, queued on stream 1", [](int *data) {
        cudaMemcpyAsync(data, pinned(), 128, cudaMemcpyHostToDevice,
                        new_stream());
        move(data + 100, data, new_stream());
    });
    assert_error("this write does not wait for the read", [](int *data) {
        move(data + 100, data, new_stream());
        cudaMemsetAsync(data, 1, 128, new_stream());
    });
}

TEST(with_checks_off_a_missing_wait_gives_the_old_value)
{
    Outcome outcome;
    setenv("SIM_CHECK", "off", 1);
    outcome = outcome_of([](int *data) {
        int seen = -1;
        fill(data, 1, new_stream(cudaStreamNonBlocking));
        cudaMemcpy(&seen, data, sizeof seen, cudaMemcpyDeviceToHost);
        printf("saw %d", seen);
    });
    unsetenv("SIM_CHECK");
    ASSERT_REPORTS(outcome, 0, 0);
    ASSERT_SAYS(outcome, "saw 0");
}

TEST(a_program_should_wait_for_its_last_kernel)
{
    assert_warning("ended without waiting", [](int *data) {
        cudaFree(data);
        launch(1, 1, [] __device__() {});
        exit(0);
    });
}

TEST(stale_handles_are_named)
{
    assert_warning("this stream was destroyed at", [](int *data) {
        cudaStream_t stream = new_stream();
        cudaStreamDestroy(stream);
        fill(data, 1, stream);
    });
    assert_warning("this event was never created",
                   [](int *data) { cudaEventRecord((cudaEvent_t)data); });
}

TEST(handles_of_another_kind_or_from_before_a_reset_are_named)
{
    assert_warning("this is no event's handle, but some stream's",
                   [](int *) { cudaEventRecord((cudaEvent_t)new_stream()); });
    assert_warning("destroyed by cudaDeviceReset at", [](int *) {
        cudaEvent_t event;
        cudaEventCreate(&event);
        cudaDeviceReset();
        cudaEventRecord(event);
    });
}

TEST(a_host_function_runs_though_the_host_waits_only_for_its_flag)
{
    Outcome outcome = outcome_of([](int *) {
        static std::atomic<int> calls;
        int *both = managed();
        for (int round = 1; round <= 50; round++) {
            fill(both, round);
            cudaLaunchHostFunc(nullptr, [](void *) { calls++; }, nullptr);
            while (calls < round)
                usleep(100);
            assert(both[0] == round);
        }
    });
    ASSERT_REPORTS(outcome, 0, 0);
}

TEST(a_host_function_may_hold_its_stream_while_the_host_asks)
{
    assert_no_report([](int *) {
        static std::atomic<bool> is_open;
        cudaLaunchHostFunc(
            nullptr,
            [](void *) {
                while (!is_open)
                    usleep(100);
            },
            nullptr);
        assert(cudaStreamQuery(nullptr) == cudaErrorNotReady);
        is_open = true;
        while (cudaStreamQuery(nullptr) == cudaErrorNotReady)
            ;
    });
}

TEST(a_copy_must_not_overlap_itself)
{
    const cudaMemcpyKind across = cudaMemcpyDeviceToDevice;
    assert_error("overlap", [=](int *data) {
        cudaMemcpyAsync(data + 1, data, 8, across);
    });
    assert_error("overlap", [=](int *data) {
        cudaMemcpy2D(data, 64, data + 15, 64, 8, 2, across);
    });
    assert_no_report([=](int *data) {
        cudaMemcpy(data + 2, data, 8, across);
        cudaMemcpy(data, data, 8, across);
        cudaMemcpy2D(data + 8, 64, data, 64, 32, 4, across);
    });
}

TEST(thousands_of_launches_and_streams_give_no_report)
{
    assert_no_report([](int *data) {
        cudaStream_t one = new_stream();
        for (int i = 0; i < 6000; i++)
            fill(data, i, one);
        for (int i = 0; i < 500; i++) {
            cudaStream_t brief = new_stream();
            fill(data + 100, i, brief);
            cudaStreamSynchronize(brief);
            cudaStreamDestroy(brief);
        }
    });
}

TEST(a_kernel_may_hand_data_to_the_host_with_a_fence_and_a_flag)
{
    auto hand_over = [](bool fences) {
        return [=](int *) {
            int *both;
            cudaMallocHost(&both, 2 * sizeof *both);
            volatile int *flag = both + 1;
            *flag = 0;
            launch(1, 1, [=] __device__() {
                *both = 7;
                if (fences)
                    __threadfence_system();
                *flag = 1;
            });
            while (!*flag)
                ;
            printf("%d", *both);
        };
    };
    assert_no_report(hand_over(true));
    assert_error("host read does not wait", hand_over(false));
}
