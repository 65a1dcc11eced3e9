// Launches of impossible shapes, and cooperative launches.
#include <cooperative_groups.h>

#include "probe.h"

static __global__ void plain(void) {}
static __global__ void __launch_bounds__(128) bounded(void) {}

template <int COPY> __global__ void ask_if_valid(int *answer)
{
    *answer = cooperative_groups::this_grid().is_valid();
}

static void shapes(void)
{
    LAUNCH(plain<<<0, 1>>>());
    LAUNCH(plain<<<1, 0>>>());
    LAUNCH(plain<<<1, 1025>>>());
    LAUNCH(plain<<<1, dim3(32, 32, 2)>>>());
    LAUNCH(plain<<<1, dim3(1, 1, 65)>>>());
    LAUNCH(plain<<<1, dim3(65536, 65536)>>>());
    LAUNCH(plain<<<dim3(1, 65536), 1>>>());
    LAUNCH(plain<<<dim3(1, 1, 65536), 1>>>());
    LAUNCH(plain<<<1u << 31, 1>>>());
    LAUNCH(plain<<<1, 1, 49153>>>());
    LAUNCH(plain<<<1, 1, SIZE_MAX>>>());
    LAUNCH(bounded<<<1, 129>>>());
    LAUNCH(bounded<<<1, dim3(8, 16)>>>());
    TRY(cudaLaunchKernel((void *)plain, 1, 1025, NULL, 0, 0));
    TRY(cudaLaunchKernel((void *)ask_if_valid<0>, 1, 1, NULL, 0, 0));
}

static void cooperative(void)
{
    int sms;
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    TRY(cudaLaunchCooperativeKernel((void *)plain, 32 * sms, 1, NULL));
    TRY(cudaLaunchCooperativeKernel((void *)plain, 32 * sms + 1, 1, NULL));
    TRY(cudaLaunchCooperativeKernel((void *)plain, 2 * sms + 1, 700, NULL));
    TRY(cudaLaunchCooperativeKernel((void *)plain, dim3(sms, 2, 3), 1, NULL,
                                    40000));
    TRY(cudaLaunchCooperativeKernel((void *)plain, 1, 1, NULL, 49153));
    TRY(cudaLaunchCooperativeKernel((void *)plain, 0, 1, NULL));
    TRY(cudaLaunchCooperativeKernel((void *)plain, 1, 1025, NULL));
    TRY(cudaLaunchCooperativeKernel((void *)bounded, 1, 129, NULL));
    TRY(cudaLaunchCooperativeKernel((void *)plain, dim3(1, 65536), 1, NULL));
    cudaFuncSetAttribute(plain, cudaFuncAttributePreferredSharedMemoryCarveout,
                         0);
    TRY(cudaLaunchCooperativeKernel((void *)plain, 2 * sms, 1, NULL, 7000));
}

static void validity(void)
{
    int *answer = (int *)new_device_memory(4);
    void *arguments[] = {(void *)&answer};
    LAUNCH(ask_if_valid<0><<<1, 1>>>(answer));
    SHOW(read_int(answer));
    TRY(cudaLaunchCooperativeKernel((void *)ask_if_valid<0>, 1, 1, arguments));
    SHOW(read_int(answer));
    LAUNCH(ask_if_valid<1><<<1, 1>>>(answer));
    SHOW(read_int(answer));
    LAUNCH(ask_if_valid<0><<<1, 1>>>(answer));
    SHOW(read_int(answer));
    LAUNCH(ask_if_valid<0><<<1, 1, 0, new_stream()>>>(answer));
    SHOW(read_int(answer));
}

static void all(void)
{
    validity();
    shapes();
    cooperative();
}

int main(void)
{
    SECTION(all);
}
