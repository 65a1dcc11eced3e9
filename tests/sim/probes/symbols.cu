// Copies to and from device variables.
#include "probe.h"

static __device__ int table[4] = {1, 2, 3, 4}, neighbour[4];
static __constant__ int constant = 6;
static __managed__ int managed = 7;
static int host[16];

static void all(void)
{
    char *device = new_device_memory(64);
    void *p;
    size_t size;
    for (int number = 0; number <= 5; number++) {
        const cudaMemcpyKind kind = (cudaMemcpyKind)number;
        say("direction %d:", number);
        TRY(cudaMemcpyToSymbol(table, host, 4, 0, kind));
        TRY(cudaMemcpyToSymbol(table, device, 4, 0, kind));
        TRY(cudaMemcpyToSymbol(table, host, 0, 0, kind));
        TRY(cudaMemcpyFromSymbol(host, table, 4, 0, kind));
        TRY(cudaMemcpyFromSymbol(device, table, 4, 0, kind));
        TRY(cudaMemcpyToSymbolAsync(table, host, 4, 0, kind));
        TRY(cudaMemcpyFromSymbolAsync(host, table, 4, 0, kind));
    }
    TRY(cudaMemcpyToSymbol(neighbour, host, 16));
    TRY(cudaMemcpyToSymbol(table, host, 17));
    TRY(cudaMemcpyToSymbol(table, host, 4, 12));
    TRY(cudaMemcpyToSymbol(table, host, 4, 13));
    TRY(cudaMemcpyToSymbol(table, host, 4, 16));
    TRY(cudaMemcpyToSymbol(table, host, 0, 100));
    TRY(cudaMemcpyToSymbol(table, host, 4, (size_t)-16));
    TRY(cudaMemcpyToSymbol(table, host, 17, 0, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpyToSymbol(table, NULL, 4));
    TRY(cudaMemcpyFromSymbol(host, table, 17));
    TRY(cudaMemcpyFromSymbol(NULL, table, 4));
    TRY(cudaMemcpyToSymbol(host, host, 4));
    TRY(cudaMemcpyToSymbol(host, host, 0));
    TRY(cudaMemcpyToSymbol(host, host, 4, 0, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpyToSymbol("table", host, 4));
    TRY(cudaMemcpyToSymbol((const void *)NULL, host, 4));
    TRY(cudaMemcpyToSymbol((const void *)device, host, 4));
    TRY(cudaMemcpyToSymbol((const void *)(table + 1), host, 4));
    ASK(host[0], cudaMemcpyFromSymbol(host, constant, 4));
    ASK(host[0], cudaMemcpyFromSymbol(host, managed, 4));
    ASK(size, cudaGetSymbolSize(&size, table));
    ASK(size, cudaGetSymbolSize(&size, managed));
    ASK(size, cudaGetSymbolSize(&size, host));
    ASK(p, cudaGetSymbolAddress(&p, host));
    ASK(p, cudaGetSymbolAddress(&p, (const void *)NULL));
    ASK(p, cudaGetSymbolAddress(&p, constant));
    TRY(cudaMemset(p, 0, 4));
    TRY(cudaMemcpy(p, host, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemset((void *)neighbour, 0, 4));
    TRY(cudaMemcpy((void *)neighbour, host, 4, cudaMemcpyHostToDevice));
}

int main(void)
{
    SECTION(all);
}
