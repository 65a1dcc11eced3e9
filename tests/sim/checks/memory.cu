// Memory that nothing wrote, leaks, and crashes inside a kernel.
#include <assert.h>

#include "reports.h"

template <class T> static T *unwritten(size_t count)
{
    T *memory;
    cudaMalloc(&memory, count * sizeof(T));
    return memory;
}

TEST(a_read_past_what_was_copied_is_found)
{
    Outcome outcome = outcome_of([](int *data) {
        int *in = unwritten<int>(64), host[64] = {};
        cudaMemcpy(in, host, 64, cudaMemcpyHostToDevice);
        launch(1, 64, [=] __device__() {
            MARK(0), data[threadIdx.x] = in[threadIdx.x];
        });
    });
    ASSERT_REPORTS(outcome, 1, 0);
    ASSERT_NAMES_LINE(outcome, 0);
    ASSERT_SAYS(outcome, "at byte 64 of the 256 bytes");
    ASSERT_SAYS(outcome, "thread (16,0,0)");
}

TEST(a_copy_on_the_device_does_not_launder_unwritten_memory)
{
    assert_error("nothing wrote", [](int *data) {
        int *first = unwritten<int>(8), *second = unwritten<int>(8);
        cudaMemset(first, 0, 7 * sizeof(int));
        cudaMemcpy(second, first, 8 * sizeof(int), cudaMemcpyDeviceToDevice);
        launch(1, 8,
               [=] __device__() { data[threadIdx.x] = second[threadIdx.x]; });
    });
}

TEST(an_atomic_needs_a_value_to_update_but_an_exchange_does_not)
{
    assert_error("atomic update of shared memory", one_launch(
                                                       1, 8, ON_DEVICE {
                                                           __shared__ int most;
                                                           atomicMax(&most, 1);
                                                       }));
    assert_no_report(one_launch(
        1, 8, ON_DEVICE {
            __shared__ int any;
            atomicExch(&any, 1);
        }));
}

TEST(shared_memory_does_not_carry_over_to_the_next_block)
{
    assert_error("nothing wrote", one_launch(
                                      2, 1, ON_DEVICE {
                                          __shared__ int kept;
                                          if (blockIdx.x == 0)
                                              kept = 1;
                                          data[blockIdx.x] = kept;
                                      }));
}

struct Padded { // NOLINT(clang-analyzer-optin.performance.Padding)
    char tag;
    double value;
    int count;
};

TEST(padding_may_be_read_and_copied_back)
{
    assert_no_report([](int *) {
        Padded *items = unwritten<Padded>(16), host[16];
        launch(1, 8, [=] __device__() {
            Padded *mine = items + threadIdx.x;
            mine->tag = 'a', mine->value = 1, mine->count = 2;
            mine[8] = *mine;
        });
        cudaMemcpy(host, items, sizeof host, cudaMemcpyDeviceToHost);
    });
}

TEST(one_missing_output_element_is_noticed)
{
    assert_warning("4 bytes that nothing wrote", [](int *) {
        int *out = unwritten<int>(100), host[100];
        launch(1, 99, [=] __device__() { out[threadIdx.x] = 1; });
        cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    });
}

TEST(managed_memory_may_be_filled_by_the_c_library)
{
    auto read_after = [](const char *text) {
        return [=](int *data) {
            char *both;
            cudaMallocManaged(&both, 16);
            if (text)
                snprintf(both, 16, "%s", text);
            launch(1, 1, [=] __device__() { data[0] = both[2] == 0; });
        };
    };
    assert_no_report(read_after("ab"));
    assert_warning("managed memory that nothing", read_after(nullptr));
}

TEST(leaks_are_added_up_by_place)
{
    assert_warning("120 bytes, in 3 allocations", [](int *data) {
        for (int i = 0; i < 3; i++)
            unwritten<int>(10);
        cudaFree(data);
        exit(0);
    });
}

static __device__ int on_device;

TEST(the_host_is_told_what_it_may_not_touch)
{
    assert_error("cudaMemcpyToSymbol", [](int *) { printf("%d", on_device); });
    assert_error("free it with cudaFree", [](int *data) { free(data); });
    assert_error("of freed memory", [](int *) {
        int *host;
        cudaMallocHost(&host, 64);
        cudaFreeHost(host);
        printf("%d", *host);
    });
}

TEST(a_kernel_has_its_own_checked_heap)
{
    auto use_element = [](int i) {
        return one_launch(2, 8, [=] __device__(int *) {
            int *mine = new int[4];
            mine[i] = 1;
            assert(mine[i] == 1 && !malloc(1 << 30));
            delete[] mine; // NOLINT(clang-analyzer-unix.MismatchedDeallocator)
        });
    };
    assert_no_report(use_element(3));
    assert_error("out-of-bounds write", use_element(4));
}

static __device__ int descend(int depth)
{
    volatile int frame[64] = {depth};
    return depth ? descend(depth - 1) + frame[0] : 0;
}

TEST(a_stack_overflow_is_a_report)
{
    auto to_depth = [](int depth) {
        return one_launch(1, 2, [=] __device__(int *data) {
            __syncthreads();
            data[threadIdx.x] = descend(depth);
        });
    };
    assert_no_report(to_depth(2));
    assert_error("stack overflow", to_depth(100));
    assert_no_report([=](int *data) {
        cudaDeviceSetLimit(cudaLimitStackSize, 32 << 10);
        to_depth(100)(data);
    });
    assert_warning("bytes of local arrays", one_launch(
                                                1, 1, ON_DEVICE {
                                                    volatile char huge[8 << 20];
                                                    huge[data[0]] = 1;
                                                    data[1] = huge[0] == 0;
                                                }));
}

#ifdef __x86_64__
TEST(division_by_zero_is_a_report)
{
    assert_error("division by zero",
                 one_launch(1, 1, ON_DEVICE { data[1] = data[2] / data[0]; }));
}
#endif

template <class T>
static __device__ int add_up(const T *items, int from, int to)
{
    int sum = 0;
    for (int i = from; i < to; i++)
        sum += items[i];
    return sum;
}

TEST(a_local_array_has_bounds_through_a_pointer)
{
    auto add = [](int from, int to) {
        return one_launch(2, 40, [=] __device__(int *) {
            char odd[5] = {1, 2, 3, 4, 5}, spare = 0;
            int rows[2][3] = {{1, 1, 1}, {1, 1, 1}};
            __syncthreads();
            assert(add_up(odd, from, to) + add_up(rows[1], 0, 3) == 18 + spare);
        });
    };
    assert_no_report(add(0, 5));
    assert_error("at byte 5 of the local array 'odd'", add(0, 6));
    assert_error("at byte -1 of the local array 'odd'", add(-1, 5));
}

TEST(a_copy_may_not_overrun_the_hosts_memory)
{
    auto copy_back = [](size_t offset) {
        return [=](int *data) {
            char *host = (char *)malloc(1000);
            cudaMemcpy(host + offset, data, 900, cudaMemcpyDeviceToHost);
            free(host);
        };
    };
    assert_no_report(copy_back(100));
    assert_error("at byte 101 of the 1000 bytes allocated", copy_back(101));
    assert_error("not as &p", [](int *data) {
        int *host = nullptr;
        cudaMemcpy(&host, data, 4000, cudaMemcpyDeviceToHost);
    });
    assert_no_report([](int *data) {
        int local[100];
        cudaMemcpy(local, data, sizeof local, cudaMemcpyDeviceToHost);
        void *grown = malloc(100);
        grown =
            realloc(grown, 104); // NOLINT(bugprone-suspicious-realloc-usage)
        cudaMemcpy(grown, data, 104, cudaMemcpyDeviceToHost);
        free(grown);
    });
}

TEST(the_host_may_not_have_a_library_write_to_the_device)
{
    assert_error("host code cannot write",
                 [](int *data) { cudaMalloc((void **)data, 4); });
    assert_error("host code cannot write", [](int *data) {
        char text[] = "text";
        FILE *file = fmemopen(text, 4, "r");
        fread(data, 1, 4, file);
        fclose(file);
    });
}

TEST(a_size_with_no_sizeof_is_recognised)
{
    assert_error("lack a sizeof", [](int *) {
        int *out = (int *)unwritten<char>(100);
        launch(4, 32,
               [=] __device__() { out[blockIdx.x * 32 + threadIdx.x] = 1; });
    });
    assert_error("lack its sizeof", [](int *data) {
        int *in = unwritten<int>(32);
        cudaMemset(in, 0, 32);
        launch(1, 32,
               [=] __device__() { data[threadIdx.x] = in[threadIdx.x]; });
    });
}

TEST(a_structure_may_be_mostly_padding)
{
    assert_no_report([](int *) {
        struct Sparse { // NOLINT(clang-analyzer-optin.performance.Padding)
            char tag;
            double value;
            short count;
        } *items = unwritten<Sparse>(8), host[8];
        launch(1, 8, [=] __device__() {
            Sparse *mine = items + threadIdx.x;
            mine->tag = 'a', mine->value = 1, mine->count = 2;
        });
        cudaMemcpy(host, items, sizeof host, cudaMemcpyDeviceToHost);
    });
}
