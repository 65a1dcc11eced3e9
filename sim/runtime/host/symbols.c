/* The runtime calls that ask about __device__ and __constant__ variables. */
#include "host/host.h"

cudaError_t sim_check_symbol(const void *site, const void *symbol)
{
    const struct region *region = sim_region_at(symbol);
    if (!region || !region->name || region->span.start != symbol)
        return sim_refuse(site, cudaErrorInvalidSymbol,
                          "this is not a __device__ or __constant__ variable; "
                          "pass the variable itself, with no & or quotes");
    return sim_check_context(site);
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_symbol(CALLER, symbol);
    if (error)
        return error;
    sim_region_at(symbol)->address_taken = true;
    return ANSWER(CALLER, pointer, (void *)symbol);
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_symbol(CALLER, symbol);
    return error ? error
                 : ANSWER(CALLER, size, sim_region_at(symbol)->span.size);
}
