/* The two kinds of error state: the last error, which reading clears, and the
 * broken context, which fails every later call. */
#include <stdarg.h>
#include <stdio.h>

#include "host/host.h"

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

cudaError_t sim_refuse_null(const void *site)
{
    return sim_refuse(site, cudaErrorInvalidValue,
                      "the pointer for the result is NULL");
}

cudaError_t sim_check_choice(const void *site, const char *what,
                             unsigned choice, unsigned last)
{
    if (choice > last)
        return sim_refuse(site, cudaErrorInvalidValue, "%d is not a valid %s",
                          (int)choice, what);
    return cudaSuccess;
}

cudaError_t sim_check_caller(const void *site)
{
    if (sim_in_host_function())
        return sim_refuse(site, cudaErrorNotPermitted,
                          "a host function in a stream cannot call CUDA");
    return cudaSuccess;
}

/* Nearly every call that uses the device asks this. */
cudaError_t sim_check_context(const void *site)
{
    cudaError_t error = sim_check_caller(site);
    return error ? error : sim_context_error();
}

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

cudaError_t sim_swap_last_error(cudaError_t error)
{
    cudaError_t previous = last_error;
    last_error = error;
    return previous;
}

cudaError_t cudaGetLastError(void)
{
    return sim_swap_last_error(cudaSuccess);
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
