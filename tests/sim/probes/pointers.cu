// Registering host memory, asking about pointers, and hints on managed memory.
#include "probe.h"

alignas(4096) static char host[4 * 4096], pageable[64];
static __device__ int symbol;
static __managed__ int managed_symbol;
static char *device, *pinned, *managed;
static void *p;
static unsigned flags;

static void registration(void)
{
    const unsigned choices[] = {0, 1, 2, 3, 4, 8, 16, 0x100};
    for (unsigned choice : choices) {
        TRY_AS(label("cudaHostRegister, flags %u", choice),
               cudaHostRegister(host, 64, choice));
        ASK(flags, cudaHostGetFlags(&flags, host));
        cudaHostUnregister(host);
    }
    TRY(cudaHostRegister(NULL, 64, 0));
    TRY(cudaHostRegister(host, 0, 0));
    TRY(cudaHostRegister(device, 64, 0));
    TRY(cudaHostRegister(pinned, 64, 0));
    TRY(cudaHostRegister(managed, 64, 0));
    TRY(cudaHostRegister(host + 4096, 100, 0));
    TRY(cudaHostRegister(host + 4096, 100, 0));
    TRY(cudaHostRegister(host + 4100, 8, 0));
    TRY(cudaHostRegister(host + 4000, 100, 0));
    TRY(cudaHostRegister(host, sizeof host, 0));
    TRY(cudaHostRegister(host + 4196, 100, 0));
    TRY(cudaHostUnregister(host + 4196));
    TRY(cudaHostUnregister(host + 4100));
    TRY(cudaMemcpy(device, host + 4096, 200, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(device, host + 4000, 200, cudaMemcpyHostToDevice));
}

static void questions(void)
{
    void *symbol_address, *freed = new_device_memory(64);
    cudaGetSymbolAddress(&symbol_address, symbol);
    cudaFree(freed);
    const struct {
        const char *name;
        void *pointer;
    } kinds[] = {{"device", device + 8},
                 {"pinned", pinned + 8},
                 {"managed", managed + 8},
                 {"registered", host + 4100},
                 {"pageable", pageable},
                 {"a symbol's address", symbol_address},
                 {"a managed variable", &managed_symbol},
                 {"freed", freed},
                 {"NULL", NULL}};
    for (const auto &kind : kinds) {
        cudaPointerAttributes found = {};
        say("%s:", kind.name);
        ASK(found.type, cudaPointerGetAttributes(&found, kind.pointer));
        SHOW(found.device);
        SHOW(found.devicePointer != NULL);
        SHOW(found.hostPointer != NULL);
        ASK(p, cudaHostGetDevicePointer(&p, kind.pointer, 0));
        ASK(flags, cudaHostGetFlags(&flags, kind.pointer));
    }
    TRY(cudaPointerGetAttributes(NULL, device));
    TRY(cudaHostGetDevicePointer((void **)NULL, pinned, 0));
    ASK(p, cudaHostGetDevicePointer(&p, pinned, 1));
    TRY(cudaHostGetFlags(NULL, pinned));
}

static void hints(void)
{
    const cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
    const cudaMemoryAdvise prefer = cudaMemAdviseSetPreferredLocation;
    cudaStream_t stream = new_stream();
    const struct {
        const char *name;
        char *start;
        size_t size;
    } ranges[] = {{"all", managed, 4096},
                  {"part", managed + 8, 8},
                  {"the start", managed, 8},
                  {"no bytes", managed, 0},
                  {"no bytes within", managed + 8, 0},
                  {"too much", managed, 4097},
                  {"far too much", managed, 1 << 30},
                  {"device", device, 4096},
                  {"pinned", pinned, 4096},
                  {"pageable", pageable, 64},
                  {"NULL", NULL, 64},
                  {"no bytes at NULL", NULL, 0}};
    for (const auto &range : ranges) {
        say("%s:", range.name);
        TRY(cudaMemPrefetchAsync(range.start, range.size, gpu, 0, stream));
        TRY(cudaMemAdvise(range.start, range.size, prefer, gpu));
        TRY(cudaStreamAttachMemAsync(stream, range.start, range.size));
    }
    const int places[][2] = {{0, 0},  {1, 99}, {1, -1}, {2, 0},
                             {2, 99}, {3, 0},  {4, 0},  {7, 0}};
    for (const int *place : places) {
        const cudaMemLocation at = {(cudaMemLocationType)place[0], place[1]};
        say("location of type %d, number %d:", place[0], place[1]);
        TRY(cudaMemPrefetchAsync(managed, 64, at, 0, stream));
        for (int advice = 1; advice <= 6; advice++)
            TRY_AS(label("advice %d", advice),
                   cudaMemAdvise(managed, 64, (cudaMemoryAdvise)advice, at));
    }
    TRY(cudaMemAdvise(managed, 64, (cudaMemoryAdvise)0, gpu));
    TRY(cudaMemAdvise(managed, 64, (cudaMemoryAdvise)7, gpu));
    TRY(cudaMemPrefetchAsync(managed, 64, gpu, 1, stream));
    for (unsigned choice = 1; choice <= 5; choice++) {
        say("flags %u:", choice);
        TRY(cudaStreamAttachMemAsync(stream, managed, 0, choice));
        TRY(cudaStreamAttachMemAsync(NULL, managed, 0, choice));
    }
}

static void all(void)
{
    device = new_device_memory(4096);
    cudaMallocHost(&pinned, 4096);
    cudaMallocManaged(&managed, 4096);
    registration();
    questions();
    hints();
}

int main(void)
{
    SECTION(all);
}
