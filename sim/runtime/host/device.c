/* The runtime calls that choose the one device, ask about it and wait for it.
 */
#include <string.h>

#include "host/host.h"

static const char pci_address[] = "0000:00:00.0";

cudaError_t sim_check_device(const void *site, int device)
{
    if (device != 0)
        return sim_refuse(site, cudaErrorInvalidDevice,
                          "there is no device %d; the only one is 0", device);
    return sim_check_caller(site);
}

cudaError_t cudaGetDeviceCount(int *count)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return ANSWER(CALLER, count, 1);
}

cudaError_t cudaGetDevice(int *device)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_caller(CALLER);
    return error ? error : ANSWER(CALLER, device, 0);
}

cudaError_t cudaSetDevice(int device)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return sim_check_device(CALLER, device);
}

cudaError_t cudaRuntimeGetVersion(int *version)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return ANSWER(CALLER, version, CUDART_VERSION);
}

cudaError_t cudaDriverGetVersion(int *version)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return ANSWER(CALLER, version, CUDART_VERSION);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (properties && device)
        return sim_check_device(CALLER, device);
    return ANSWER(CALLER, properties, sim_device);
}

#define ATTRIBUTE_CASE(name, number, property) \
    case name:                                 \
        return (int)sim_device.property;

/* The attributes that have no name here are features that are not simulated. */
static int attribute_value(enum cudaDeviceAttr attribute)
{
    switch (attribute) {
        SIM_DEVICE_ATTRIBUTES(ATTRIBUTE_CASE)
    default:
        return 0;
    }
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute,
                                   int device)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!value)
        return sim_refuse_null(CALLER);
    cudaError_t error = sim_check_device(CALLER, device);
    if (error)
        return error;
    if (attribute < 1 || attribute >= cudaDevAttrMax)
        return sim_refuse(CALLER, cudaErrorInvalidValue,
                          "there is no device attribute %d", attribute);
    *value = attribute_value(attribute);
    return cudaSuccess;
}

cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *wanted)
{
    ONE_HOST_THREAD_AT_A_TIME;
    if (!wanted)
        return sim_refuse(CALLER, cudaErrorInvalidValue,
                          "the properties are NULL");
    return ANSWER(CALLER, device, 0);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_device(CALLER, device ? device : peer);
    return error ? error : ANSWER(CALLER, can, 0);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_device(CALLER, peer);
    if (!error)
        error = sim_context_error();
    if (!error && flags)
        return sim_refuse(CALLER, cudaErrorInvalidValue, "the flags must be 0");
    return error ? error
                 : sim_refuse(CALLER, cudaErrorPeerAccessUnsupported,
                              "a device cannot be its own peer");
}

cudaError_t cudaDeviceDisablePeerAccess(int peer)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_device(CALLER, peer);
    if (!error)
        error = sim_check_not_capturing(CALLER, "peers cannot be changed");
    return error ? error
                 : sim_refuse(CALLER, cudaErrorPeerAccessNotEnabled,
                              "a device cannot be its own peer");
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int size, int device)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_device(CALLER, device);
    if (error)
        return error;
    if (!text || size < (int)sizeof pci_address)
        return sim_refuse(CALLER, cudaErrorInvalidValue,
                          "the address needs room for %zu bytes",
                          sizeof pci_address);
    memcpy(text, pci_address, sizeof pci_address);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text)
{
    ONE_HOST_THREAD_AT_A_TIME;
    cudaError_t error = sim_check_caller(CALLER);
    if (error)
        return error;
    if (!text || !strchr(text, ':'))
        return sim_refuse(CALLER, cudaErrorInvalidValue,
                          "an address looks like %s", pci_address);
    if (text[strspn(text, "0:.")])
        return sim_refuse(CALLER, cudaErrorInvalidDevice,
                          "the only device is at %s", pci_address);
    return ANSWER(CALLER, device, 0);
}

cudaError_t cudaDeviceSynchronize(void)
{
    ONE_HOST_THREAD_AT_A_TIME;
    /* What a kernel printed before it faulted still comes out. */
    cudaError_t error =
        sim_context_is_broken()
            ? cudaSuccess
            : sim_check_no_capture(CALLER, "the device cannot be waited for");
    return error ? error : sim_wait();
}
