// Questions about the device, and its settings.
#include "probe.h"

static int number;
static cudaDeviceProp properties;

static void questions(void)
{
    char text[32];
    const int devices[] = {-1, 99};
    for (int device : devices) {
        say("device %d:", device);
        TRY(cudaSetDevice(device));
        TRY(cudaInitDevice(device, 0, 0));
        TRY(cudaGetDeviceProperties(&properties, device));
        TRY(cudaGetDeviceProperties(NULL, device));
        ASK(number,
            cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, device));
        TRY(cudaDeviceGetAttribute(NULL, cudaDevAttrWarpSize, device));
        TRY(cudaDeviceGetAttribute(&number, (cudaDeviceAttr)0, device));
        ASK(number, cudaDeviceCanAccessPeer(&number, 0, device));
        ASK(number, cudaDeviceCanAccessPeer(&number, device, 0));
        ASK(number, cudaDeviceCanAccessPeer(&number, device, device));
        TRY(cudaDeviceEnablePeerAccess(device, 0));
        TRY(cudaDeviceDisablePeerAccess(device));
        ASK(text[0], cudaDeviceGetPCIBusId(text, sizeof text, device));
    }
    TRY(cudaGetDeviceCount(NULL));
    TRY(cudaGetDevice(NULL));
    TRY(cudaRuntimeGetVersion(NULL));
    TRY(cudaDriverGetVersion(NULL));
    TRY(cudaGetDeviceProperties(NULL, 0));
    TRY(cudaDeviceGetAttribute(NULL, cudaDevAttrWarpSize, 0));
    ASK(number, cudaDeviceGetAttribute(&number, (cudaDeviceAttr)0, 0));
    ASK(number, cudaDeviceGetAttribute(&number, (cudaDeviceAttr)255, 0));
    ASK(number, cudaChooseDevice(&number, &properties));
    ASK(number, cudaChooseDevice(&number, NULL));
    TRY(cudaChooseDevice(NULL, &properties));
    ASK(number, cudaDeviceCanAccessPeer(&number, 0, 0));
    TRY(cudaDeviceCanAccessPeer(NULL, 0, 0));
    TRY(cudaDeviceEnablePeerAccess(0, 0));
    TRY(cudaDeviceEnablePeerAccess(0, 1));
    TRY(cudaDeviceDisablePeerAccess(0));
    TRY(cudaDeviceGetPCIBusId(NULL, 32, 0));
    TRY(cudaDeviceGetPCIBusId(text, 0, 0));
    TRY(cudaDeviceGetPCIBusId(text, 5, 0));
    TRY(cudaDeviceGetPCIBusId(text, 12, 0));
    TRY(cudaDeviceGetPCIBusId(text, 13, 0));
    ASK(number, cudaDeviceGetByPCIBusId(&number, text));
    ASK(number, cudaDeviceGetByPCIBusId(&number, "ffff:ff:1f.0"));
    ASK(number, cudaDeviceGetByPCIBusId(&number, "card"));
    ASK(number, cudaDeviceGetByPCIBusId(&number, NULL));
}

static void settings(void)
{
    unsigned flags;
    ASK(flags, cudaGetDeviceFlags(&flags));
    const unsigned choices[] = {1,  2,  3,  4,  5,   7,   8,
                                16, 28, 32, 64, 128, 256, 0};
    for (unsigned choice : choices) {
        TRY_AS(label("cudaSetDeviceFlags(%u)", choice),
               cudaSetDeviceFlags(choice));
        ASK(flags, cudaGetDeviceFlags(&flags));
    }
    TRY(cudaGetDeviceFlags(NULL));
    TRY(cudaInitDevice(0, cudaDeviceScheduleYield, 0));
    ASK(flags, cudaGetDeviceFlags(&flags));
    TRY(cudaInitDevice(0, cudaDeviceScheduleYield,
                       cudaInitDeviceFlagsAreValid));
    ASK(flags, cudaGetDeviceFlags(&flags));
    TRY(cudaInitDevice(0, 3, cudaInitDeviceFlagsAreValid));
    TRY(cudaInitDevice(0, 0, 2));
    cudaFuncCache cache;
    cudaSharedMemConfig banks;
    for (int choice = 0; choice <= 3; choice++) {
        say("choice %d:", choice);
        TRY(cudaDeviceSetCacheConfig((cudaFuncCache)choice));
        ASK(cache, cudaDeviceGetCacheConfig(&cache));
        TRY(cudaDeviceSetSharedMemConfig((cudaSharedMemConfig)choice));
        ASK(banks, cudaDeviceGetSharedMemConfig(&banks));
    }
    TRY(cudaDeviceSetCacheConfig((cudaFuncCache)4));
    TRY(cudaDeviceGetCacheConfig(NULL));
    TRY(cudaDeviceGetSharedMemConfig(NULL));
}

// Leaves out the card's address, and features that the simulator lacks.
static void attributes(void)
{
    const int spans[][2] = {{1, 32},    {35, 43},   {45, 49},   {51, 95},
                            {97, 101},  {106, 106}, {108, 109}, {111, 111},
                            {113, 113}, {115, 115}};
    for (const int *span : spans)
        for (int attribute = span[0]; attribute <= span[1]; attribute++)
            ASK_AS(
                label("attribute %d", attribute), number,
                cudaDeviceGetAttribute(&number, (cudaDeviceAttr)attribute, 0));
    TRY(cudaDeviceGetAttribute(&number, (cudaDeviceAttr)147, 0));
    TRY(cudaDeviceGetAttribute(&number, (cudaDeviceAttr)148, 0));
}

static void first_of_all(void)
{
    unsigned flags;
    ASK(flags, cudaGetDeviceFlags(&flags));
    TRY(cudaGetDeviceProperties(&properties, 0));
    SHOW(properties.maxTexture3D[0]);
    SHOW(properties.maxTexture2DLayered[2]);
    SHOW(properties.maxSurface2D[1]);
    SHOW(properties.persistingL2CacheMaxSize);
    SHOW(properties.reservedSharedMemPerBlock);
}

static void all(void)
{
    first_of_all();
    questions();
    settings();
    attributes();
}

int main(void)
{
    SECTION(all);
}
