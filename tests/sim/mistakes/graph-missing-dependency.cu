// Mistake: a captured branch is forked before the kernel whose results it reads, so the graph has no edge between the two.
#include <stdio.h>

static int ok = 1;
static void check(const char *what, cudaError_t err) {
    printf("%s: %s\n", what, cudaGetErrorName(err));
    if (err != cudaSuccess) ok = 0;
}

__global__ void produce(int *a, int rounds) {
    unsigned x = threadIdx.x;
    for (int i = 0; i < rounds; i++) x = x * 3 + 1;
    a[threadIdx.x] = x | 1;
}

__global__ void consume(int *b, const int *a) {
    b[threadIdx.x] = a[threadIdx.x] != 0; // <- here
}

int main(void) {
    const int n = 64;
    int h[n], *a, *b;
    cudaStream_t stream, side;
    cudaEvent_t fork, join;
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    check("malloc", cudaMalloc(&a, sizeof h));
    check("malloc", cudaMalloc(&b, sizeof h));
    check("clear", cudaMemset(a, 0, sizeof h));
    cudaStreamCreate(&stream), cudaStreamCreate(&side);
    cudaEventCreate(&fork), cudaEventCreate(&join);
    check("begin", cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
#ifdef FIXED
    produce<<<1, n, 0, stream>>>(a, 20000);
    check("fork", cudaEventRecord(fork, stream));
#else
    check("fork", cudaEventRecord(fork, stream));
    produce<<<1, n, 0, stream>>>(a, 20000);
#endif
    check("branch", cudaStreamWaitEvent(side, fork));
    consume<<<1, n, 0, side>>>(b, a);
    check("record", cudaEventRecord(join, side));
    check("join", cudaStreamWaitEvent(stream, join));
    check("end", cudaStreamEndCapture(stream, &graph));
    check("instantiate", cudaGraphInstantiate(&exec, graph, 0));
    check("replay", cudaGraphLaunch(exec, stream));
    check("copy out", cudaMemcpy(h, b, sizeof h, cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; i++) ok &= h[i] == 1;
    cudaGraphExecDestroy(exec), cudaGraphDestroy(graph);
    cudaEventDestroy(fork), cudaEventDestroy(join);
    cudaStreamDestroy(stream), cudaStreamDestroy(side);
    cudaFree(a), cudaFree(b);
    puts(ok ? "ok" : "wrong");
    return !ok;
}
