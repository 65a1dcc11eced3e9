// Chapter 9: tests of the transposes, the probes and the particles.
#include "../common/arrays.h"

#include "../../../tangled/09-coalescing/particles.cuh"
#include "../../../tangled/09-coalescing/probes.cuh"
#include "../../../tangled/09-coalescing/steps.cuh"

static void check_step(int step, size_t rows, size_t cols, size_t skip_in,
                       size_t skip_out)
{
    size_t n = rows * cols, room = skip_out + n + 64;
    float *in = random_floats(skip_in + n, 1), *from = in + skip_in;
    float *expected = poisoned_floats(room), *to = expected + skip_out;
    float *d_in = upload(in, skip_in + n), *d_out = upload(expected, room);
    for (size_t row = 0; row < rows; row++)
        for (size_t col = 0; col < cols; col++)
            to[col * rows + row] = from[row * cols + col];
    run_step(step, d_in + skip_in, d_out + skip_out, rows, cols);
    float *got = download(d_out, room);
    ck_assert_msg(memcmp((void *)got, (void *)expected, 4 * room) == 0,
                  "%s is wrong at %zu by %zu", STEP_NAMES[step], rows, cols);
    cudaFree(d_in), cudaFree(d_out);
    free(in), free(expected), free(got);
}

TEST(every_step_transposes_every_shape)
{
    const size_t rows[] = {0, 0, 5, 1, 1, 131, 31, 32, 33, 63, 64, 65, 7, 97};
    const size_t cols[] = {0, 5, 0, 1, 131, 1, 33, 32, 31, 65, 64, 63, 9, 193};
    for (int step = 0; step < STEP_COUNT; step++)
        for (size_t k = 0; k < sizeof rows / sizeof *rows; k++)
            check_step(step, rows[k], cols[k], 0, 64);
}

SEEDED_TEST(transpose_takes_any_alignment)
{
    for (size_t skip = 1; skip < 4; skip++) {
        check_step(DOWN, 128, 64, skip, 0);
        check_step(DOWN, 131, 67, 4 - skip, skip);
    }
}

SEEDED_TEST(transpose_takes_thin_matrices)
{
    const size_t sides[] = {2, 3, 4, 9, 16, 31, 32, 33, 62, 63};
    for (size_t thin : sides) {
        size_t length = TILE * TILE / thin + 3;
        check_step(DOWN, thin, length, 1, 0);
        check_step(DOWN, length, thin, 0, 1);
        check_step(DOWN, thin, 7, 0, 0);
        check_step(DOWN, 70, thin, 0, 0);
    }
}

TEST(transpose_refuses_overlaps_and_impossible_sizes)
{
    float *in = random_floats(24, 1), *d_a = upload(in, 24);
    ck_assert_int_eq(transpose(d_a, d_a, 3, 4, 0), cudaErrorInvalidValue);
    ck_assert_int_eq(transpose(d_a, d_a + 11, 3, 4, 0), cudaErrorInvalidValue);
    ck_assert_int_eq(transpose(d_a + 11, d_a, 3, 4, 0), cudaErrorInvalidValue);
    ck_assert_int_eq(transpose(d_a, d_a + 12, SIZE_MAX, SIZE_MAX, 0),
                     cudaErrorInvalidValue);
    ASSERT_CUDA(transpose(d_a, d_a + 12, 3, 4, 0));
    float *got = download(d_a, 24);
    for (size_t i = 0; i < 12; i++)
        ck_assert_float_eq(got[12 + i % 4 * 3 + i / 4], in[i]);
    cudaFree(d_a), free(in), free(got);
}

TEST(gather_and_scatter_keep_their_stride)
{
    const size_t sizes[] = {0, 1, 255, 256, 257, 1009};
    for (size_t n : sizes) {
        float *in = random_floats(3 * n, 1), *poison = poisoned_floats(3 * n);
        float *d_in = upload(in, 3 * n), *d_packed = upload(poison, n);
        float *d_wide = upload(poison, 3 * n);
        gather_kernel<<<n / 256 + 1, 256>>>(d_in, d_packed, n, 3);
        scatter_kernel<<<n / 256 + 1, 256>>>(d_in, d_wide, n, 3);
        float *packed = download(d_packed, n), *wide = download(d_wide, 3 * n);
        size_t wrong = 0;
        for (size_t i = 0; i < n; i++)
            wrong += packed[i] != in[3 * i] || wide[3 * i] != in[i] ||
                     !isnan(wide[3 * i + 1]) || !isnan(wide[3 * i + 2]);
        ck_assert_uint_eq(wrong, 0);
        cudaFree(d_in), cudaFree(d_packed), cudaFree(d_wide);
        free(in), free(poison), free(packed), free(wide);
    }
}

TEST(each_lane_sums_its_own_part_of_the_table)
{
    const unsigned strides[] = {0, 1, 2, 33}, n = 128;
    for (unsigned stride : strides) {
        float *in = random_floats(TABLE, 1), *expected = poisoned_floats(n);
        float *d_in = upload(in, TABLE), *d_out = upload(expected, n);
        for (unsigned i = 0; i < n; i++) {
            const float *three = in + i % 32 * stride;
            expected[i] = three[0] + three[1] + three[2];
        }
        banks_kernel<<<2, n / 2>>>(d_in, d_out, stride, 3);
        float *got = download(d_out, n);
        ASSERT_FLOATS(got, expected, n, 0);
        cudaFree(d_in), cudaFree(d_out);
        free(in), free(expected), free(got);
    }
}

static void check_energies(size_t n)
{
    float *fields = random_floats(8 * n, 1), *arrays = poisoned_floats(8 * n);
    float *expected = poisoned_floats(4 * n), *d_out = upload(expected, 4 * n);
    for (size_t i = 0; i < n; i++) {
        const float *f = fields + 8 * i;
        for (size_t field = 0; field < 8; field++)
            arrays[field * n + i] = f[field];
        float kinetic = f[6] * (f[3] * f[3] + f[4] * f[4] + f[5] * f[5]) / 2;
        expected[i] = expected[n + i] = f[6] * f[2];
        expected[2 * n + i] = expected[3 * n + i] =
            f[6] * f[2] + kinetic + f[7] * f[0] + f[7] * f[1];
    }
    float *d_fields = upload(fields, 8 * n), *d_arrays = upload(arrays, 8 * n);
    Particles carved = carve_particles(d_arrays, n);
    size_t blocks = n / 256 + 1;
    lift_structures<<<blocks, 256>>>((Particle *)d_fields, d_out, n);
    lift_arrays<<<blocks, 256>>>(carved, d_out + n, n);
    energy_structures<<<blocks, 256>>>((Particle *)d_fields, d_out + 2 * n, n);
    energy_arrays<<<blocks, 256>>>(carved, d_out + 3 * n, n);
    float *got = download(d_out, 4 * n);
    ASSERT_FLOATS(got, expected, 4 * n, 1e-5f);
    cudaFree(d_fields), cudaFree(d_arrays), cudaFree(d_out);
    free(fields), free(arrays), free(expected), free(got);
}

TEST(both_layouts_give_the_same_energies)
{
    const size_t sizes[] = {0, 1, 255, 256, 257, 1009};
    for (size_t n : sizes)
        check_energies(n);
}
