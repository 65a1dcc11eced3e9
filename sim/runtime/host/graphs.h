/* What the files on stream capture and graphs share.
 *
 * A graph's nodes are numbered from 1 as they are captured, and dealt into
 * lanes, in each of which a node follows the one before. A clock with an entry
 * for each lane says what else it follows. A launch gives each lane a stream,
 * so branches are checked against each other as streams are. */
#ifndef SIM_HOST_GRAPHS_H
#define SIM_HOST_GRAPHS_H

#include "host/host.h"

struct node {
    struct task *task;
    size_t lane;
    struct clock after;
};

struct nodes {
    struct node *items;
    size_t count;
};

struct capture {
    struct capture *next;
    unsigned long long id, thread;
    enum cudaStreamCaptureMode mode;
    cudaStream_t *streams; /* the first is where it began */
    size_t stream_count;
    struct nodes nodes;
    struct clock lane_ends;
    const void *spoilt_at;
    struct work *escapes; /* what its thread has queued on other streams */
    size_t escape_count;
};

/* capture.c */
extern struct capture *sim_captures;
unsigned long long sim_host_thread(void);
void sim_join_capture(cudaStream_t stream, struct capture *capture);
void sim_add_node(cudaStream_t stream, struct task *task);
void sim_leave_capture(cudaStream_t stream);

/* capture_rules.c */
cudaError_t sim_check_default_stream(const void *site, cudaStream_t stream,
                                     bool spoils);

/* escapes.c */
void sim_note_uncaptured(const struct task *task, cudaStream_t stream,
                         uint64_t number);
void sim_report_escapes(const struct capture *capture);

/* graphs.c: both take the nodes over. */
cudaGraph_t sim_new_graph(struct nodes nodes);
void sim_drop_nodes(struct nodes *nodes);

/* captured_buffers.c: pageable memory that a graph will copy from or to. */
struct buffer_watch;
struct buffer_watch *sim_watch_buffer(const void *site,
                                      const struct capture *capture,
                                      const char *start, size_t size,
                                      bool is_source);
bool sim_buffer_is_gone(const struct buffer_watch *watch);
void sim_stop_watching(struct buffer_watch *watch);

#endif
