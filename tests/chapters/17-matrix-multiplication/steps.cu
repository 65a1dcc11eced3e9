// Chapter 17: tests of sgemm, and of every step on the way to it.
#include "product.h"
#include "stream_trial.h"

#include "../../../tangled/17-matrix-multiplication/steps.cuh"

using namespace any_shape;

static const size_t SHAPES[][3] = {
    {0, 5, 5}, // m, n, k
    {5, 0, 5},
    {5, 5, 0}, // a product of zeros
    {1, 1, 1},
    {31, 33, 32}, // round the square tile
    {32, 31, 33},
    {33, 32, 31},
    {127, 65, 15}, // round the large tile
    {128, 64, 16},
    {129, 63, 17},
    {3, 128, 48}, // B is used where it lies
    {2, 64, 17},  // B needs padding only in k
    {131, 67, 53},
};

typedef struct {
    Gemm job;
    float *a, *b, *before; // on the host, each with `skip` floats in front
    float *d_a, *d_b, *d_c, *d_scratch;
    size_t skip;
} Trial;

// Each matrix starts `skip` floats into its allocation. One more follows C.
static Trial begin_trial(size_t m, size_t n, size_t k, size_t skip = 0,
                         float alpha = 1, float beta = 0)
{
    TRYING("m = %zu, n = %zu, k = %zu and skip = %zu", m, n, k, skip);
    Trial t = {};
    size_t count = skip + m * n + 1;
    t.a = random_floats(skip + m * k, 1), t.d_a = upload(t.a, skip + m * k);
    t.b = random_floats(skip + k * n, 2), t.d_b = upload(t.b, skip + k * n);
    t.before = beta == 0 ? poisoned_floats(count) : random_floats(count, 3);
    t.d_c = upload(t.before, count), t.skip = skip;
    t.d_scratch = poisoned_on_device(sgemm_scratch_bytes(m, n, k) / 4);
    t.job = {t.d_a + skip, t.d_b + skip, t.d_c + skip, (int)m, (int)n, (int)k,
             alpha, beta, 0};
    return t;
}

static void end_trial(Trial t, const char *name)
{
    Gemm job = t.job;
    size_t count = (size_t)job.m * job.n;
    float *c = download(job.c, count), *before = t.before + t.skip;
    check_product(name, job.m, job.n, job.k, job.alpha, t.a + t.skip,
                  t.b + t.skip, job.beta, job.beta == 0 ? NULL : before, c);
    ASSERT_UNCHANGED(job.c + count, before + count, 1, "what follows C");
    cudaFree(t.d_a), cudaFree(t.d_b), cudaFree(t.d_c), cudaFree(t.d_scratch);
    free(t.a), free(t.b), free(t.before), free(c);
}

static void try_step(Step step, size_t m, size_t n, size_t k, size_t skip)
{
    Trial t = begin_trial(m, n, k, skip);
    run_step(step, t.job.a, t.job.b, t.job.c, m, n, k, t.d_scratch);
    end_trial(t, step.name);
}

static cudaError_t call_sgemm(Trial t, cudaStream_t stream)
{
    Gemm job = t.job;
    return sgemm(job.m, job.n, job.k, job.alpha, job.alpha == 0 ? NULL : job.a,
                 job.b, job.beta, job.c, t.d_scratch, stream);
}

SEEDED_TEST(every_step_takes_every_shape)
{
    for (Step step : STEPS)
        for (const size_t *shape : SHAPES)
            try_step(step, shape[0], shape[1], shape[2], 0);
}

TEST(every_step_takes_any_alignment)
{
    for (Step step : STEPS)
        for (size_t skip = 1; skip < 4; skip++)
            try_step(step, 4, WIDTH, DEPTH, skip);
}

TEST(a_tiling_has_a_thread_for_each_thread_tile)
{
    Tiling (*describe)() = tiling<16, 32, 32, 4, 4, 4>; // at run time
    Tiling tile = describe();
    ck_assert_int_eq(tile.threads * 4 * 4, tile.height * tile.width);
}

TEST(every_tiling_is_right_whole_and_split)
{
    for (Tiling tile : TILINGS) {
        int h = tile.height, w = tile.width, d = tile.depth;
        const int cases[][6] = {
            {h, w, 5 * d, 1, 0, 0}, // m, n, k, parts, skip and beta
            {h + 1, w - 1, d + 1, 1, 0, 0},
            {h - 1, w + 4, 3 * d - 1, 2, 0, -2},
            {3, w, d, 1, 1, 3},
        };
        for (const int *c : cases) {
            Trial t = begin_trial(c[0], c[1], c[2], c[4], -1.5f, c[5]);
            Plan plan = make_plan(tile.kernel, count_tiles(c[0], c[1], h, w),
                                  tile.threads, c[2], c[3], d);
            ASSERT_CUDA(run_plan(plan, t.job, t.d_scratch, 0));
            end_trial(t, "a tiling");
        }
    }
}

SEEDED_TEST(a_row_or_a_column_may_have_any_length)
{
    const size_t sizes[][2] = {
        {1, 1}, {513, 3}, {33, 17}, {9, 1031}, {2, 4097}, {65, 4099}};
    for (const size_t *size : sizes) {
        Trial row = begin_trial(1, size[0], size[1], 1, 2, -0.5f);
        ASSERT_CUDA(call_sgemm(row, 0));
        end_trial(row, "a row");
        Trial column = begin_trial(size[0], 1, size[1], 3, -3, 0);
        ASSERT_CUDA(call_sgemm(column, 0));
        end_trial(column, "a column");
    }
}

TEST(every_plan_covers_k_and_fits_in_the_scratch)
{
    const int sizes[] = {1, 2, 17, 64, 999, 4097, 100003, 1 << 30};
    for (int sms = 1; sms < 300; sms += 65)
        for (int i = 0; i < 8 * 8 * 8; i++) {
            int m = sizes[i / 64], n = sizes[i / 8 % 8], k = sizes[i % 8];
            if ((double)m * n > 1e11)
                continue;
            Tiling tile = {};
            Plan plan = n == 1   ? plan_column(m, k, sms)
                        : m == 1 ? plan_row(n, k, sms)
                                 : plan_tiles(m, n, k, sms, &tile);
            double parts = plan.parts, bytes = sgemm_scratch_bytes(m, n, k);
            ck_assert(parts * plan.share >= k && (parts - 1) * plan.share < k);
            ck_assert(parts == 1 || 4 * parts * m * n <= bytes);
            ck_assert(parts <= 65535);
        }
}

TEST(sgemm_scales_and_adds_in_its_stream)
{
    const float factors[][2] = {{1, 1}, {-2.5f, 0.75f}, {3, 0}, {0, 2}};
    for (const float *factor : factors)
        for (size_t k = 19; k < 2000; k += 1500) { // the second is split
            size_t m = 10, n = 13;
            Trial t = begin_trial(m, n, k, 0, factor[0], factor[1]);
            TrialArray arrays[] = {
                {t.d_a, 4 * m * k}, {t.d_b, 4 * k * n}, {t.d_c, 4 * m * n}};
            StreamTrial trial = begin_stream_trial(arrays, 3);
            ASSERT_CUDA(call_sgemm(t, trial.stream));
            end_stream_trial(trial);
            end_trial(t, "sgemm");
        }
}

TEST(a_product_that_is_large_for_the_card_is_packed)
{
    Trial t = begin_trial(127, 2048, 256, 0, -2.5f, 0.75f);
    ASSERT_CUDA(multiply(t.job, t.d_scratch, 1, 0)); // with one SM
    ASSERT_UNCHANGED(t.d_scratch, t.a, 1, "the first float of the copy");
    end_trial(t, "large");
}

SEEDED_TEST(a_graph_of_a_split_product_gives_the_same_bits)
{
    const size_t m = 5, n = 7, k = 2003;
    Trial t = begin_trial(m, n, k);
    ASSERT_CUDA(call_sgemm(t, 0));
    float *first = download(t.d_c, m * n);
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    ASSERT_CUDA(cudaStreamCreate(&stream));
    ASSERT_CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    ASSERT_CUDA(call_sgemm(t, stream));
    ASSERT_CUDA(cudaStreamEndCapture(stream, &graph));
    ASSERT_CUDA(cudaGraphInstantiate(&runnable, graph, 0));
    ASSERT_CUDA(cudaMemset(t.d_c, 0xff, m * n * sizeof(float)));
    ASSERT_CUDA(cudaGraphLaunch(runnable, stream));
    ASSERT_CUDA(cudaStreamSynchronize(stream));
    ASSERT_UNCHANGED(t.d_c, first, m * n, "the product");
    cudaGraphExecDestroy(runnable), cudaGraphDestroy(graph);
    cudaStreamDestroy(stream), free(first);
    end_trial(t, "a graph");
}

static float *new_scratch(size_t m, size_t n, size_t k)
{
    return poisoned_on_device(sgemm_scratch_bytes(m, n, k) / sizeof(float));
}

TEST(an_infinity_keeps_to_its_row_and_column)
{
    const float a[] = {1, 2, INFINITY, 3}, b[] = {INFINITY, 4, 5, 6};
    float *d_a = upload(a, 4), *d_b = upload(b, 4);
    for (Step step : STEPS) {
        float *d_c = poisoned_on_device(4), *d_scratch = new_scratch(2, 2, 2);
        run_step(step, d_a, d_b, d_c, 2, 2, 2, d_scratch);
        float *c = download(d_c, 4);
        ck_assert(isinf(c[0]) && isinf(c[2]) && isinf(c[3]));
        ck_assert_float_eq(c[1], a[0] * b[1] + a[1] * b[3]);
        cudaFree(d_c), cudaFree(d_scratch), free(c);
    }
    cudaFree(d_a), cudaFree(d_b);
}

TEST(sgemm_refuses_bad_arguments)
{
    float *d_in = poisoned_on_device(1), *d_c = poisoned_on_device(1);
    float *d_scratch = new_scratch(1, 1, 1);
    const cudaError_t statuses[] = {
        sgemm(1, 1, 1, 1, NULL, d_in, 0, d_c, d_scratch, 0),
        sgemm(1, 1, 1, 1, d_in, NULL, 0, d_c, d_scratch, 0),
        sgemm(1, 1, 1, 1, d_in, d_in, 0, NULL, d_scratch, 0),
        sgemm(1, 1, 1, 1, d_in, d_in, 0, d_c, NULL, 0),
        sgemm(1, 1, 1, 1, d_in, d_in, 0, d_c, d_scratch + 1, 0),
        sgemm(SIZE_MAX, 1, 1, 1, d_in, d_in, 0, d_c, d_scratch, 0),
        sgemm(1, SIZE_MAX, 1, 1, d_in, d_in, 0, d_c, d_scratch, 0),
        sgemm(1, 1, SIZE_MAX, 1, d_in, d_in, 0, d_c, d_scratch, 0)};
    for (cudaError_t status : statuses)
        ck_assert_int_eq(status, cudaErrorInvalidValue);
    cudaFree(d_in), cudaFree(d_c), cudaFree(d_scratch);
}
