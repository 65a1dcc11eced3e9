/* What rewritten CUDA code calls in the runtime. Programs never name these. */
#ifndef SIM_ABI_H
#define SIM_ABI_H

#include "cuda_runtime_api.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SIM_DEFAULT_SHARED_BYTES = 48 * 1024 };

struct sim_parameter {
    size_t size, alignment;
    int is_pointer;
};

struct sim_kernel {
    const char *name;
    const char *signature;
    unsigned max_threads; /* from __launch_bounds__, or 0 */
    void (*run_thread)(const void *call);
    const struct sim_parameter *parameters; /* ends with a size of 0 */
    /* The runtime fills these in before main. */
    const void *address;
    size_t static_shared_bytes;
    size_t stack_bytes; /* the most that its frames take; 0 if not known */
};

/* The start of a launch's bytes. Each argument lies at its offset. */
struct sim_call {
    const void *function;
    unsigned offsets[];
};

/* A record that a function leaves in the section sim_notes. Its kind is one of
 * these, or a sim_symbol_kind for a static variable. */
enum { SIM_NOTE_KERNEL = 16, SIM_NOTE_SHARED };
struct sim_note {
    void *code; /* somewhere in the function */
    size_t kind;
    void *subject;
    size_t size;
    const char *name;
};

/* NULL if the address is not a kernel's. */
const struct sim_kernel *sim_find_kernel(const void *address);
/* Fails a call that was given the address of something other than a kernel.
 * With no site, it blames its caller. */
cudaError_t sim_refuse_kernel(const void *site);
/* Launches with the configuration pushed last, as cudaLaunchKernel does. */
cudaError_t sim_launch_kernel(const struct sim_kernel *kernel,
                              void *const *arguments);

/* One for each __shared__ declaration; the runtime fills it in. */
struct sim_shared_slot {
    void *address;
    size_t position; /* among the launch's arrays */
};

void sim_push_configuration(dim3 grid, dim3 block, size_t shared_bytes,
                            cudaStream_t stream);
void sim_push_cooperative_configuration(dim3 grid, dim3 block,
                                        size_t shared_bytes,
                                        cudaStream_t stream);
void sim_launch(const struct sim_kernel *kernel,
                void (*run_thread)(const void *), const void *arguments,
                size_t arguments_size);
void *sim_static_shared(struct sim_shared_slot *slot, size_t size,
                        const char *name);
void *sim_dynamic_shared(void);

/* Copies a local array into room that has a margin on each side, and returns
 * where it now is. */
enum { SIM_MARGIN = 64, SIM_LARGEST_GUARDED = 16 * 1024 };
void *sim_guard_array(void *room, const volatile void *array, size_t size,
                      const char *name);
void sim_unguard_array(void *room);

enum sim_symbol_kind { SIM_DEVICE, SIM_CONSTANT, SIM_MANAGED };
int sim_register_symbol(const volatile void *address, size_t size,
                        const char *name, int kind);

/* Nonzero while a kernel's thread is running. */
int sim_in_kernel(void);
/* Stops a kernel that has called a function with no __device__. */
void sim_host_only(const char *name, const void *caller);
/* Ends the program with "FILE:LINE: error: the simulator has no FEATURE". */
void sim_unsupported(const char *feature) __attribute__((noreturn));

/* An atomic is a load, which may let other threads run first, and then a store
 * at once. Counting operations are add, subtract, increment and decrement; an
 * exchange overwrites, and so may be the first to write its target. One that
 * only reads has no store. */
enum sim_atomic_kind {
    SIM_ATOMIC_COUNTS,
    SIM_ATOMIC_REPLACES,
    SIM_ATOMIC_OVERWRITES,
    SIM_ATOMIC_READS
};
/* The threads that an atomic or a fence works among, widest first. */
enum sim_scope { SIM_SCOPE_DEVICE, SIM_SCOPE_BLOCK, SIM_SCOPE_THREAD };
unsigned long long sim_atomic_load(const volatile void *address, size_t size,
                                   enum sim_atomic_kind kind,
                                   enum sim_scope scope);
void sim_atomic_store(volatile void *address, size_t size,
                      unsigned long long bits);
/* The sum that an atomic addition of floats stores at the address. */
float sim_atomic_float_sum(const volatile void *address, float a, float b);
void sim_fence(enum sim_scope scope);
/* A pointer for each thread, NULL at its start and given to free at its end. */
void **sim_thread_data(void);
/* What __nanosleep does. */
void sim_pause(void);

/* Returns how many of the block's threads voted true. */
unsigned sim_block_barrier(int vote);
void sim_grid_barrier(void);
unsigned sim_lane(void);
unsigned sim_active_mask(void);
/* Waits for the lanes in the mask, and orders their memory accesses. */
void sim_warp_barrier(unsigned mask);
/* Waits likewise, gives every lane's bits, and returns who took part. */
unsigned sim_warp_exchange(const char *function, unsigned mask,
                           unsigned long long bits,
                           unsigned long long all_bits[32]);
/* Returns the bits that the source lane offered. A broadcast is __shfl_sync. */
unsigned long long sim_warp_shuffle(const char *function, unsigned mask,
                                    unsigned long long bits, unsigned source,
                                    int is_broadcast);

/* Four channels of 32 bits, which the caller takes for floats or integers. */
uint4 sim_texture_fetch(cudaTextureObject_t handle, int index, int as_floats);
uint4 sim_texture_sample(cudaTextureObject_t handle, float x, float y,
                         int as_floats);

#ifdef __cplusplus
}
#endif

#endif
