/* What the host calls. A launch or a copy is checked and queued on a stream,
 * and runs when the host waits. */
#ifndef SIM_HOST_LAYER_H
#define SIM_HOST_LAYER_H

#include "engine/engine.h"
#include "engine/work.h"

/* What is to be done. A graph shares its tasks with each of its launches. */
struct task {
    void (*run)(const struct task *task);
    const char *name; /* NULL for an event's mark, which does no work */
    const void *site;
    bool is_kernel, runs_on_host, is_captured;
    unsigned users;
    _Alignas(64) char details[];
};

/* streams.c */
struct CUstream_st {
    size_t index;
    unsigned flags;
    int priority;
    struct clock clock;
    const void *destroyed_at;
    struct CUgraph_st *capture;
    struct clock captured; /* what its next work in that graph must follow */
};
cudaError_t sim_find_stream(const void *site, cudaStream_t *stream);
void sim_follow_default_stream(cudaStream_t stream);
cudaError_t sim_wait_for_stream(const void *site, cudaStream_t stream);
void sim_end_capture(const struct CUgraph_st *graph);

/* queue.c */
cudaError_t sim_wait(void);
void sim_run_queue(void);
void sim_clock_count_task(struct clock *clock, const struct task *task);
struct task *sim_new_task(void (*run)(const struct task *), const char *name,
                          const void *site, size_t details_size);
void sim_drop_task(struct task *task);
cudaError_t sim_submit(cudaStream_t stream, struct task *task);
cudaError_t sim_wait_for(const struct clock *clock);
cudaError_t sim_query(const struct clock *clock);
const struct work *sim_unawaited_work(const struct clock *within,
                                      bool only_kernels);
bool sim_host_may_race(void);

/* graphs.c */
cudaError_t sim_check_not_capturing(const void *site, const char *action);
void sim_capture(cudaStream_t stream, struct task *task);
cudaError_t sim_refuse_during_capture(const void *site, cudaError_t error,
                                      const char *action);
bool sim_is_capturing(const struct CUgraph_st *graph);
bool sim_is_capturing_blocking_stream(void);

/* errors.c */
cudaError_t sim_refuse(const void *site, cudaError_t error, const char *format,
                       ...) PRINTF_LIKE(3);
cudaError_t sim_context_error(void);

/* allocate.c */
cudaError_t sim_allocate(const void *site, void **pointer, size_t size);
cudaError_t sim_release(const void *site, void *pointer);

/* copy.c */
cudaError_t sim_check_device_range(const void *site, const char *role,
                                   const void *pointer, size_t size);
cudaError_t sim_copy_rows(const void *site, void *to, size_t to_pitch,
                          const void *from, size_t from_pitch, size_t width,
                          size_t height, enum cudaMemcpyKind kind);

/* texture_arrays.c */
cudaError_t sim_check_format(const void *site,
                             struct cudaChannelFormatDesc format);
cudaError_t sim_check_array(const void *site, cudaArray_const_t array);

/* symbols.c */
cudaError_t sim_check_symbol(const void *site, const void *symbol);

/* unified.c */
void sim_host_access(const void *address, size_t size, enum access_kind kind,
                     const void *code);

/* host_buffers.c */
void sim_check_host_buffer(const void *site, const char *role,
                           const void *address, size_t size);

/* exit.c */
void sim_check_at_exit(void);

#endif
