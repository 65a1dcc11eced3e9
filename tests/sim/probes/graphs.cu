// Captured graphs: their arguments, their shapes, updates and their memory.
#include "probe.h"

static __global__ void add(int *total, int amount)
{
    atomicAdd(total, amount);
}

static __global__ void subtract(int *total, int amount)
{
    atomicSub(total, amount);
}

static cudaStream_t stream;
static cudaGraph_t graph;
static cudaGraphExec_t runnable;
static int *total;
static size_t count;

template <class Work> cudaGraph_t captured(Work work)
{
    cudaGraph_t made;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    work();
    cudaStreamEndCapture(stream, &made);
    return made;
}

#define CAPTURED(...) captured([&] { __VA_ARGS__; })

static void add_in_stream(int amount)
{
    add<<<1, 1, 0, stream>>>(total, amount);
}

static void add_side_by_side(void)
{
    static cudaStream_t side = new_stream();
    static cudaEvent_t event = new_event();
    cudaEventRecord(event, stream);
    cudaStreamWaitEvent(side, event);
    add_in_stream(1);
    add<<<1, 1, 0, side>>>(total, 1);
    cudaEventRecord(event, side);
    cudaStreamWaitEvent(stream, event);
}

static void arguments(void)
{
    cudaGraphNode_t nodes[3];
    cudaGraph_t copy;
    graph = CAPTURED(add_in_stream(1), add_in_stream(2));
    TRY(cudaGraphGetNodes(NULL, NULL, &count));
    TRY(cudaGraphGetNodes(graph, NULL, NULL));
    for (size_t room = 0; room <= 3; room++) {
        count = room;
        ASK_AS(label("room for %zu nodes", room), nodes[2],
               cudaGraphGetNodes(graph, nodes, &count));
        SHOW(count);
    }
    ASK(runnable, cudaGraphInstantiate(&runnable, NULL, 0));
    TRY(cudaGraphInstantiate(NULL, graph, 0));
    const unsigned choices[] = {1, 2, 4, 5, 8, 9, 16, 0};
    for (unsigned flags : choices)
        ASK_AS(label("cudaGraphInstantiate, flags %u", flags), runnable,
               cudaGraphInstantiate(&runnable, graph, flags));
    TRY(cudaGraphLaunch(NULL, stream));
    TRY(cudaGraphUpload(NULL, stream));
    TRY(cudaGraphDestroy(NULL));
    TRY(cudaGraphExecDestroy(NULL));
    TRY(cudaGraphClone(NULL, graph));
    ASK(copy, cudaGraphClone(&copy, NULL));
    ASK(copy, cudaGraphClone(&copy, graph));
    TRY(cudaGraphDestroy(graph));
    SHOW(node_count(copy));
    TRY(cudaGraphLaunch(runnable, NULL));
    TRY(cudaGraphLaunch(runnable, stream));
    TRY(cudaGraphExecDestroy(runnable));
    SHOW(read_int(total));
    TRY(cudaGraphInstantiate(&runnable, CAPTURED(), 0));
    TRY(cudaGraphLaunch(runnable, stream));
}

#define UPDATE(...)                                           \
    do {                                                      \
        cudaGraphExecUpdateResultInfo info;                   \
        cudaGraphInstantiate(&runnable, graph, 0);            \
        cudaGraph_t wanted = CAPTURED(__VA_ARGS__);           \
        ASK_AS("updating to " #__VA_ARGS__, info.result,      \
               cudaGraphExecUpdate(runnable, wanted, &info)); \
        cudaMemset(total, 0, sizeof *total);                  \
        cudaGraphLaunch(runnable, stream);                    \
        SHOW(read_int(total));                                \
    } while (0)

static void updates(void)
{
    graph = CAPTURED(add_in_stream(1), add_in_stream(2));
    UPDATE(add_in_stream(10), add_in_stream(20));
    UPDATE(add_in_stream(10), subtract<<<2, 1, 0, stream>>>(total, 1));
    UPDATE(add_in_stream(10));
    UPDATE(add_in_stream(10), cudaMemsetAsync(total, 0, 4, stream));
    UPDATE(add_side_by_side());
    cudaGraphExecUpdateResultInfo info;
    TRY(cudaGraphExecUpdate(NULL, graph, &info));
    TRY(cudaGraphExecUpdate(runnable, NULL, &info));
    TRY(cudaGraphExecUpdate(runnable, graph, NULL));

    static int host = 7;
    int *other = (int *)new_device_memory(8);
    graph = CAPTURED(cudaMemsetAsync(total, 1, 4, stream));
    UPDATE(cudaMemsetAsync(total, 2, 4, stream));
    UPDATE(cudaMemsetAsync(total, 2, 2, stream));
    UPDATE(cudaMemsetAsync(other, 2, 4, stream));
    graph =
        CAPTURED(cudaMemcpyAsync(total, &host, 4, cudaMemcpyDefault, stream));
    UPDATE(cudaMemcpyAsync(other, &host, 2, cudaMemcpyDefault, stream));
    UPDATE(cudaMemcpyAsync(total, other, 4, cudaMemcpyDefault, stream));
}

static void memory(void)
{
    int *p;
    cudaGraph_t copy;
    cudaGraphExec_t second;
    say("allocated and freed in the graph:");
    graph =
        CAPTURED(TRY(cudaMallocAsync(&p, 4, stream));
                 TRY(cudaMemsetAsync(p, 1, 4, stream));
                 TRY(cudaMemcpyAsync(total, p, 4, cudaMemcpyDefault, stream));
                 TRY(cudaFreeAsync(p, stream)); TRY(cudaFreeAsync(p, stream)));
    SHOW(node_count(graph));
    TRY(cudaGraphInstantiate(&runnable, graph, 0));
    TRY(cudaGraphInstantiate(&second, graph, 0));
    TRY(cudaGraphClone(&copy, graph));
    TRY(cudaGraphLaunch(runnable, stream));
    TRY(cudaGraphLaunch(runnable, stream));
    SHOW(read_int(total));
    TRY(cudaFree(p));
    TRY(cudaGraphExecDestroy(runnable));
    TRY(cudaGraphInstantiate(&second, graph, 0));

    for (unsigned flags = 0; flags <= 1; flags++) {
        say("only allocated in the graph, flags %u:", flags);
        graph = CAPTURED(cudaMallocAsync(&p, 4, stream),
                         cudaMemsetAsync(p, 2, 4, stream));
        cudaGraphInstantiate(&runnable, graph, flags);
        TRY(cudaFree(p));
        TRY(cudaGraphLaunch(runnable, stream));
        SHOW(read_int(p));
        TRY(cudaGraphLaunch(runnable, stream));
        TRY(cudaFreeAsync(p, stream));
        TRY(cudaGraphLaunch(runnable, stream));
        cudaDeviceSynchronize();
        TRY(cudaGraphExecDestroy(runnable));
        TRY(cudaGraphDestroy(graph));
        SHOW(read_int(p));
        TRY(cudaFree(p));
    }
}

// None of these graphs is launched.
static void bad_nodes(void)
{
    static char host[64];
    graph = CAPTURED(TRY(cudaMemsetAsync(total, 0, 8, stream)));
    TRY(cudaGraphInstantiate(&runnable, graph, 0));
    graph = CAPTURED(TRY(cudaMemsetAsync(total, 0, 1 << 30, stream)));
    TRY(cudaGraphInstantiate(&runnable, graph, 0));
    graph = CAPTURED(
        TRY(cudaMemcpyAsync(host, total, 4, cudaMemcpyHostToDevice, stream)));
    TRY(cudaGraphInstantiate(&runnable, graph, 0));
    graph = CAPTURED(TRY(cudaMemset2DAsync(total, 1, 0, 2, 2, stream)));
    TRY(cudaGraphInstantiate(&runnable, graph, 0));
}

static void all(void)
{
    stream = new_stream();
    total = (int *)new_device_memory(4);
    arguments();
    updates();
    memory();
    bad_nodes();
}

int main(void)
{
    SECTION(all);
}
