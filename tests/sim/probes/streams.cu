// Streams, events and the last error. Destroyed handles are left
// out, since the driver crashes on them.
#include <thread>

#include "probe.h"

static cudaStream_t stream;
static cudaEvent_t event;
static int number;
static unsigned flags;

static void streams(void)
{
    for (unsigned choice = 0; choice <= 3; choice++)
        ASK_AS(label("cudaStreamCreateWithFlags, %u", choice), stream,
               cudaStreamCreateWithFlags(&stream, choice));
    TRY(cudaStreamCreate(NULL));
    TRY(cudaStreamCreateWithPriority(&stream, 2, 0));
    TRY(cudaStreamCreateWithPriority(NULL, 0, 0));
    const int priorities[] = {-100, -5, -2, 0, 1};
    for (int priority : priorities) {
        cudaStreamCreateWithPriority(&stream, 0, priority);
        ASK_AS(label("priority %d", priority), number,
               cudaStreamGetPriority(stream, &number));
    }
    ASK(number, cudaDeviceGetStreamPriorityRange(NULL, &number));
    ASK(number, cudaDeviceGetStreamPriorityRange(&number, NULL));
    TRY(cudaStreamGetFlags(stream, NULL));
    TRY(cudaStreamGetPriority(stream, NULL));
    TRY(cudaStreamGetId(stream, NULL));
    cudaStream_t special[] = {NULL, cudaStreamLegacy, cudaStreamPerThread};
    for (cudaStream_t handle : special) {
        say("handle %d:", (int)(intptr_t)handle);
        ASK(flags, cudaStreamGetFlags(handle, &flags));
        ASK(number, cudaStreamGetPriority(handle, &number));
        ASK(number, cudaStreamGetDevice(handle, &number));
        TRY(cudaStreamQuery(handle));
        TRY(cudaStreamDestroy(handle));
    }
}

static void events(void)
{
    for (unsigned choice = 0; choice <= 9; choice++)
        ASK_AS(label("cudaEventCreateWithFlags, %u", choice), event,
               cudaEventCreateWithFlags(&event, choice));
    TRY(cudaEventCreate(NULL));
    event = new_event();
    cudaEvent_t fresh = new_event(),
                untimed = new_event(cudaEventDisableTiming);
    for (unsigned choice = 0; choice <= 2; choice++) {
        say("flags %u:", choice);
        TRY(cudaEventRecordWithFlags(event, stream, choice));
        TRY(cudaStreamWaitEvent(stream, event, choice));
    }
    TRY(cudaEventRecord(NULL));
    TRY(cudaEventQuery(NULL));
    TRY(cudaEventSynchronize(NULL));
    TRY(cudaEventDestroy(NULL));
    TRY(cudaStreamWaitEvent(stream, NULL));
    TRY(cudaStreamWaitEvent(stream, NULL, 8));
    TRY(cudaEventQuery(fresh));
    TRY(cudaEventSynchronize(fresh));
    TRY(cudaStreamWaitEvent(stream, fresh));
    cudaEventRecord(untimed);
    cudaDeviceSynchronize();
    float ms;
    ASK(ms, cudaEventElapsedTime(&ms, event, event));
    ASK(ms, cudaEventElapsedTime(&ms, event, fresh));
    ASK(ms, cudaEventElapsedTime(&ms, untimed, event));
    ASK(ms, cudaEventElapsedTime(&ms, NULL, event));
    ASK(ms, cudaEventElapsedTime(&ms, event, NULL));
    TRY(cudaEventElapsedTime(NULL, event, event));
    TRY(cudaEventElapsedTime(NULL, NULL, NULL));
}

static void hold_up(void *)
{
    usleep(200000);
}

static void unfinished_work(void)
{
    cudaEvent_t before = new_event(), after = new_event();
    float ms;
    cudaEventRecord(before, stream);
    cudaLaunchHostFunc(stream, hold_up, NULL);
    cudaEventRecord(after, stream);
    ASK(ms, cudaEventElapsedTime(&ms, before, after));
    TRY(cudaEventQuery(after));
    cudaDeviceSynchronize();
    cudaLaunchHostFunc(stream, hold_up, NULL);
    TRY(cudaStreamQuery(NULL));
    cudaDeviceSynchronize();
    cudaLaunchHostFunc(stream, hold_up, NULL);
    cudaEventRecord(after, stream);
    TRY(cudaStreamQuery(stream));
    TRY(cudaEventDestroy(after));
    TRY(cudaStreamDestroy(stream));
    TRY(cudaDeviceSynchronize());
}

static void last_errors(void)
{
    TRY((cudaSetDevice(99), cudaStreamDestroy(NULL), cudaStreamQuery(NULL)));
    std::thread([] { cudaSetDevice(99); }).join();
    SHOW(cudaPeekAtLastError());
}

static void all(void)
{
    last_errors();
    streams();
    events();
    unfinished_work();
}

int main(void)
{
    SECTION(all);
}
