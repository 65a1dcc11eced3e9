// The device's memory pool, on either device.
#include <stdint.h>

#include "codes.h"

const cudaMemPoolAttr KEEP = cudaMemPoolAttrReleaseThreshold;

TEST(the_pool_remembers_how_much_to_keep)
{
    cudaMemPool_t pool, default_pool;
    ASSERT_OK(cudaDeviceGetMemPool(&pool, 0));
    ASSERT_OK(cudaDeviceGetDefaultMemPool(&default_pool, 0));
    ck_assert(pool == default_pool);
    uint64_t kept = 1, wanted = 5ULL << 30;
    ASSERT_OK(cudaMemPoolGetAttribute(pool, KEEP, &kept));
    ck_assert_uint_eq(kept, 0);
    ASSERT_OK(cudaMemPoolSetAttribute(pool, KEEP, &wanted));
    ASSERT_OK(cudaMemPoolGetAttribute(pool, KEEP, &kept));
    ck_assert_uint_eq(kept, wanted);
}

WRONG_TEST(only_a_relaxed_thread_may_ask_during_a_capture)
{
    cudaMemPool_t pool;
    cudaStream_t stream;
    cudaGraph_t graph;
    uint64_t kept;
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    ASSERT_OK(cudaStreamCreate(&stream));
    ASSERT_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    ASSERT_OK(cudaDeviceGetMemPool(&pool, 0));
    ASSERT_OK(cudaThreadExchangeStreamCaptureMode(&mode));
    ASSERT_OK(cudaMemPoolGetAttribute(pool, KEEP, &kept));
    ASSERT_OK(cudaThreadExchangeStreamCaptureMode(&mode));
    ck_assert_int_eq(cudaMemPoolGetAttribute(pool, KEEP, &kept),
                     cudaErrorStreamCaptureUnsupported);
    ck_assert_int_eq(cudaStreamEndCapture(stream, &graph),
                     cudaErrorStreamCaptureInvalidated);
}
