// How captures begin, spread to other streams, and end.
#include <thread>

#include "probe.h"

static __global__ void nothing(void) {}

static const cudaStreamCaptureMode GLOBAL = cudaStreamCaptureModeGlobal,
                                   LOCAL = cudaStreamCaptureModeThreadLocal,
                                   RELAXED = cudaStreamCaptureModeRelaxed;
static cudaStream_t origin, side, blocking;
static cudaEvent_t event, other_event;
static cudaGraph_t graph;
static cudaStreamCaptureStatus status;
static float ms;

#define STATUS(stream)                       \
    ASK_AS("the status of " #stream, status, \
           cudaStreamIsCapturing(stream, &status))
#define END(stream) \
    ASK_AS("ending " #stream, graph, cudaStreamEndCapture(stream, &graph))

static void prepare(const char *title)
{
    say("%s:", title);
    origin = new_stream(cudaStreamNonBlocking);
    side = new_stream(cudaStreamNonBlocking);
    event = new_event();
    other_event = new_event();
}

static void begin(const char *title, cudaStreamCaptureMode mode = GLOBAL)
{
    prepare(title);
    cudaStreamBeginCapture(origin, mode);
    nothing<<<1, 1, 0, origin>>>();
    cudaEventRecord(event, origin);
}

static void join(cudaStream_t from)
{
    cudaEventRecord(other_event, from);
    cudaStreamWaitEvent(origin, other_event);
}

static void beginning_and_ending(void)
{
    prepare("bad arguments");
    TRY(cudaStreamBeginCapture(NULL, GLOBAL));
    TRY(cudaStreamBeginCapture(cudaStreamLegacy, GLOBAL));
    TRY(cudaStreamBeginCapture(origin, (cudaStreamCaptureMode)3));
    END(origin);
    END(NULL);
    TRY(cudaStreamIsCapturing(origin, NULL));
    TRY(cudaStreamGetCaptureInfo(origin, NULL));
    cudaStreamCaptureMode mode = LOCAL;
    TRY(cudaThreadExchangeStreamCaptureMode(&mode));
    SHOW(mode);
    cudaThreadExchangeStreamCaptureMode(&mode);
    SHOW(mode);

    prepare("an empty capture of the thread's own stream");
    TRY(cudaStreamBeginCapture(cudaStreamPerThread, GLOBAL));
    STATUS(NULL);
    END(cudaStreamPerThread);
    SHOW(node_count(graph));

    begin("beginning twice");
    TRY(cudaStreamBeginCapture(origin, GLOBAL));
    STATUS(origin);
    END(side);
    END(origin);
    END(origin);

    begin("nowhere to put the graph");
    TRY(cudaStreamEndCapture(origin, NULL));
    STATUS(origin);
    END(origin);

    begin("waiting for no event");
    TRY(cudaStreamWaitEvent(origin, NULL));
    END(origin);

    begin("recording no event");
    TRY(cudaEventRecord(NULL, origin));
    END(origin);

    begin("waiting with a bad flag");
    TRY(cudaStreamWaitEvent(origin, event, 8));
    END(origin);

    begin("calling no function");
    TRY(cudaLaunchHostFunc(origin, NULL, NULL));
    END(origin);

    begin("launching no kernel");
    TRY(cudaLaunchKernel((void *)NULL, 1, 1, NULL, 0, origin));
    END(origin);

    begin("too large a cooperative launch");
    TRY(cudaLaunchCooperativeKernel((void *)nothing, 10000, 1, NULL, 0,
                                    origin));
    END(origin);

    begin("allocating too much");
    void *memory;
    TRY(cudaMallocAsync(&memory, 1ul << 50, origin));
    END(origin);

    begin("too much shared memory");
    LAUNCH(nothing<<<1, 1, 50000, origin>>>());
    END(origin);

    begin("invalidated");
    cudaStreamQuery(origin);
    STATUS(origin);
    TRY(cudaStreamBeginCapture(origin, GLOBAL));
    TRY(cudaStreamWaitEvent(side, event));
    STATUS(side);
    END(origin);
    STATUS(origin);
    STATUS(side);
    LAUNCH(nothing<<<1, 1, 0, origin>>>());

    prepare("the default stream beside a blocking one");
    cudaStreamBeginCapture(blocking, GLOBAL);
    STATUS(NULL);
    STATUS(blocking);
    TRY(cudaStreamBeginCapture(NULL, GLOBAL));
    STATUS(blocking);
    END(NULL);
    END(blocking);
}

static void spreading(void)
{
    unsigned long long id = 1, side_id = 0;
    begin("a branch that is joined");
    TRY(cudaStreamWaitEvent(side, event));
    STATUS(side);
    TRY(cudaStreamGetCaptureInfo(origin, &status, &id));
    TRY(cudaStreamGetCaptureInfo(side, &status, &side_id));
    SHOW(id == side_id);
    TRY(cudaStreamBeginCapture(side, GLOBAL));
    nothing<<<1, 1, 0, side>>>();
    join(side);
    END(origin);
    STATUS(side);

    begin("a branch that is not joined");
    cudaStreamWaitEvent(side, event);
    nothing<<<1, 1, 0, side>>>();
    END(origin);
    STATUS(origin);
    STATUS(side);
    END(origin);

    begin("an empty branch that is not joined");
    cudaStreamWaitEvent(side, event);
    END(origin);
    STATUS(side);

    begin("an empty branch that is left behind");
    cudaStreamWaitEvent(side, event);
    nothing<<<1, 1, 0, origin>>>();
    END(origin);

    begin("ending on the branch");
    cudaStreamWaitEvent(side, event);
    END(side);
    STATUS(side);
    STATUS(origin);
    END(origin);

    begin("spreading to the default stream");
    TRY(cudaStreamWaitEvent(NULL, event));
    STATUS(NULL);
    END(origin);

    begin("spreading to a blocking stream");
    cudaStreamWaitEvent(blocking, event);
    LAUNCH(nothing<<<1, 1>>>());
    END(origin);

    begin("waiting for an event that was never recorded");
    TRY(cudaStreamWaitEvent(origin, other_event));
    END(origin);

    begin("waiting for an event from before, on the same stream");
    END(origin);
    cudaEventRecord(other_event, origin);
    cudaStreamBeginCapture(origin, GLOBAL);
    TRY(cudaStreamWaitEvent(origin, other_event));
    END(origin);

    begin("an empty branch that is joined first");
    cudaStreamWaitEvent(side, event);
    join(side);
    TRY(cudaStreamSynchronize(side));
    END(origin);

    begin("waiting for an event from outside");
    cudaEventRecord(other_event, side);
    TRY(cudaStreamWaitEvent(origin, other_event, cudaEventWaitExternal));
    END(origin);
    SHOW(node_count(graph));
}

static void two_captures(void)
{
    void *p;
    begin("two at once");
    TRY(cudaStreamBeginCapture(side, GLOBAL));
    LAUNCH(nothing<<<1, 1, 0, side>>>());
    END(origin);
    END(side);

    begin("merging two");
    cudaStreamBeginCapture(side, GLOBAL);
    TRY(cudaStreamWaitEvent(side, event));
    END(origin);
    END(side);

    begin("a forbidden call during two");
    cudaStreamBeginCapture(side, RELAXED);
    cudaStreamBeginCapture(blocking, LOCAL);
    TRY(cudaMalloc(&p, 4));
    END(origin);
    END(side);
    END(blocking);

    begin("waiting for one of two");
    cudaStreamBeginCapture(side, GLOBAL);
    TRY(cudaStreamSynchronize(side));
    END(origin);
    END(side);

    begin("waiting for the device during two", RELAXED);
    cudaStreamBeginCapture(side, RELAXED);
    TRY(cudaDeviceSynchronize());
    END(origin);
    END(side);
}

static void captured_events(void)
{
    begin("asking about a captured event", RELAXED);
    TRY(cudaEventQuery(event));
    STATUS(origin);
    TRY(cudaEventSynchronize(event));
    END(origin);

    begin("timing a captured event");
    TRY(cudaEventElapsedTime(&ms, event, event));
    END(origin);

    begin("an event after its capture");
    END(origin);
    TRY(cudaEventQuery(event));
    TRY(cudaEventSynchronize(event));
    TRY(cudaEventElapsedTime(&ms, event, event));
    TRY(cudaStreamWaitEvent(side, event));
    STATUS(side);
    cudaGraphExec_t runnable;
    cudaGraphInstantiate(&runnable, graph, 0);
    cudaGraphLaunch(runnable, origin);
    cudaDeviceSynchronize();
    TRY(cudaEventSynchronize(event));
    TRY(cudaEventElapsedTime(&ms, event, event));
    cudaStreamBeginCapture(origin, GLOBAL);
    TRY(cudaStreamWaitEvent(origin, event));
    END(origin);
    TRY(cudaEventRecord(event, side));
    TRY(cudaEventSynchronize(event));

    begin("recording a captured event elsewhere");
    TRY(cudaEventRecord(event, side));
    TRY(cudaEventDestroy(other_event));
    END(origin);

    begin("an external record", RELAXED);
    TRY(cudaEventRecordWithFlags(other_event, origin, cudaEventRecordExternal));
    TRY(cudaEventQuery(other_event));
    END(origin);
    SHOW(node_count(graph));
    TRY(cudaEventElapsedTime(&ms, other_event, other_event));
    cudaGraphInstantiate(&runnable, graph, 0);
    cudaGraphLaunch(runnable, origin);
    TRY(cudaEventSynchronize(other_event));
    TRY(cudaEventElapsedTime(&ms, other_event, other_event));
}

static void other_threads(void)
{
    for (int mode = GLOBAL; mode <= RELAXED; mode++) {
        begin(label("ending in another thread, mode %d", mode),
              (cudaStreamCaptureMode)mode);
        std::thread([] { END(origin); }).join();
        STATUS(origin);
        END(origin);
    }
    begin("a thread that minds only its own captures");
    std::thread([] {
        void *p;
        cudaStreamCaptureMode mode = LOCAL;
        cudaThreadExchangeStreamCaptureMode(&mode);
        TRY(cudaMalloc(&p, 4));
    }).join();
    END(origin);
}

static void destroying(void)
{
    void *p;
    begin("destroying a branch");
    cudaStreamWaitEvent(side, event);
    nothing<<<1, 1, 0, side>>>();
    join(side);
    TRY(cudaStreamDestroy(side));
    END(origin);

    begin("destroying the origin");
    cudaStreamWaitEvent(side, event);
    TRY(cudaStreamDestroy(origin));
    STATUS(side);
    TRY(cudaMalloc(&p, 4));
    TRY(cudaDeviceSynchronize());
}

static void rules(void)
{
    blocking = new_stream();
    beginning_and_ending();
    spreading();
    two_captures();
    captured_events();
    other_threads();
    destroying();
}

int main(void)
{
    SECTION(rules);
}
