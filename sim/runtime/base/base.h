/* Reports, places in the source, settings, and the simulated card. */
#ifndef SIM_BASE_LAYER_H
#define SIM_BASE_LAYER_H

#include <stdio.h>

#include "platform/platform.h"
#include "sim_abi.h"

enum { WARP_SIZE = 32, MAX_BLOCK_THREADS = 1024 };
enum { MAX_BLOCK_WARPS = MAX_BLOCK_THREADS / WARP_SIZE };

/* The place in the program that called the current function. */
#define CALLER ((const void *)__builtin_return_address(0))

#define FOR_EACH_LANE(lane, lanes)                                \
    for (unsigned lane##_left = (lanes), (lane) = 0;              \
         lane##_left && ((lane) = __builtin_ctz(lane##_left), 1); \
         lane##_left &= lane##_left - 1)

/* report.c */
struct place {
    char text[512];
};
struct phrase {
    char text[1200];
};
struct phrase sim_phrase(const char *format, ...) PRINTF_LIKE(1);
struct phrase sim_with_commas(double number);
bool sim_is_first_report_at(const void *site);
bool sim_warn(const void *site, const char *format, ...) PRINTF_LIKE(2);
void sim_error(const void *site, const char *format, ...) PRINTF_LIKE(2);
void sim_note(const char *format, ...) PRINTF_LIKE(1);
bool sim_reported_error(void);
NORETURN void sim_stop(void);
NORETURN void sim_die(const char *format, ...) PRINTF_LIKE(1);
NORETURN void sim_die_at(const void *site, const char *format, ...)
    PRINTF_LIKE(2);

/* places.c */
struct place sim_place(const void *site);
bool sim_has_place(const void *site);
void sim_look_up_places(const void *const *sites, size_t count);

/* settings.c */
bool sim_checks_on(void);
uint64_t sim_seed(void);
uint64_t sim_random(void);
uint64_t sim_random_at(uint64_t position);
bool sim_launches_block(void);
bool sim_wants_progress(void);
bool sim_kernels_on(void);
bool sim_wants_profile_table(void);
FILE *sim_open_table(const char *setting);

/* held_output.c: what kernels have printed since the host last waited. */
FILE *sim_device_output(void);
void sim_flush_device_output(void);
bool sim_has_device_output(void);

/* card.c */
extern const cudaDeviceProp sim_device;
int sim_blocks_on_an_sm(size_t threads, size_t shared_bytes);
size_t sim_resident_blocks(unsigned threads, size_t shared_bytes);
cudaError_t sim_sticky_error(void);
bool sim_context_is_broken(void);
void sim_break_context(cudaError_t error);

#endif
