/* The runtime calls that choose the device, and ask about it. */
#include <stdio.h>

#include "host/host.h"

static cudaError_t check_device(const void *site, int device)
{
    if (device != 0)
        return sim_refuse(site, cudaErrorInvalidDevice,
                          "there is no device %d; the only one is 0", device);
    return cudaSuccess;
}

static cudaError_t answer(const void *site, int *result, int value)
{
    if (!result)
        return sim_refuse(site, cudaErrorInvalidValue,
                          "the pointer for the result is NULL");
    *result = value;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return answer(CALLER, count, 1);
}
cudaError_t cudaGetDevice(int *device)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return answer(CALLER, device, 0);
}
cudaError_t cudaSetDevice(int device)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return check_device(CALLER, device);
}
cudaError_t cudaRuntimeGetVersion(int *version)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return answer(CALLER, version, CUDART_VERSION);
}
cudaError_t cudaDriverGetVersion(int *version)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return answer(CALLER, version, CUDART_VERSION);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!properties)
        return answer(CALLER, NULL, 0);
    cudaError_t error = check_device(CALLER, device);
    if (!error)
        *properties = sim_device;
    return error;
}

#define ATTRIBUTE_CASE(name, number, property) \
    case name:                                 \
        return (int)sim_device.property;

static int attribute_value(enum cudaDeviceAttr attribute)
{
    switch (attribute) {
        SIM_DEVICE_ATTRIBUTES(ATTRIBUTE_CASE)
    }
    return -1;
}

cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *wanted)
{
    ONE_HOST_THREAD_AT_A_TIME;
    (void)wanted;
    return answer(CALLER, device, 0);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = check_device(CALLER, device ? device : peer);
    return error ? error : answer(CALLER, can, 0);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    ONE_HOST_THREAD_AT_A_TIME;
    (void)flags;
    return sim_refuse(CALLER, cudaErrorInvalidDevice,
                      "device %d is not a peer; there is only one device",
                      peer);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return sim_refuse(CALLER, cudaErrorInvalidDevice,
                      "device %d is not a peer; there is only one device",
                      peer);
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int size, int device)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!text || size <= 0)
        return answer(CALLER, NULL, 0);
    snprintf(text, (size_t)size, "0000:00:00.0");
    return check_device(CALLER, device);
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute,
                                   int device)
{
    ONE_HOST_THREAD_AT_A_TIME;
    int known = attribute_value(attribute);
    if (known < 0)
        return sim_refuse(CALLER, cudaErrorInvalidValue,
                          "the simulator has no device attribute %d",
                          attribute);
    cudaError_t error = check_device(CALLER, device);
    return error ? error : answer(CALLER, value, known);
}

cudaError_t cudaDeviceSynchronize(void)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error =
        sim_check_not_capturing(CALLER, "the device cannot be waited for");
    return error == cudaErrorStreamCaptureUnsupported ? error : sim_wait();
}

cudaError_t cudaDeviceReset(void)
{
    ONE_HOST_THREAD_AT_A_TIME;
    sim_wait();
    sim_heap_free_all(CALLER);
    cudaGetLastError();
    /* On the H100 a reset did not bring a faulted process back. */
    if (sim_context_is_broken())
        sim_break_context(cudaErrorDevicesUnavailable);
    return cudaSuccess;
}
