/* The two kinds of error state: the last error, which reading clears, and the
 * broken context, which fails every later call. */
#include <stdarg.h>
#include <stdio.h>

#include "host/kernels.h"

static _Thread_local cudaError_t last_error;

cudaError_t sim_refuse(const void *site, cudaError_t error, const char *format,
                       ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    sim_warn(site, "%s (%s)", cause, cudaGetErrorName(error));
    return last_error = error;
}

/* Nearly every call that uses the device asks this. */
cudaError_t sim_context_error(void)
{
    if (sim_context_is_broken())
        last_error = sim_sticky_error();
    return sim_sticky_error();
}

cudaError_t cudaPeekAtLastError(void)
{
    return last_error;
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

#define NAME_CASE(name, code, text) \
    case name:                      \
        return #name;
#define TEXT_CASE(name, code, text) \
    case name:                      \
        return text;

const char *cudaGetErrorName(cudaError_t error)
{
    switch (error) {
        SIM_ERRORS(NAME_CASE)
    }
    return "unrecognized error code";
}

const char *cudaGetErrorString(cudaError_t error)
{
    switch (error) {
        SIM_ERRORS(TEXT_CASE)
    }
    return "unrecognized error code";
}
