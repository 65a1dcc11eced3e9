/* The program's kernels and static device variables. Compiled code leaves notes
 * about them in a section of its own, which is read before main. */
#include <unwind.h>

#include "host/kernels.h"

extern const struct sim_note __start_sim_notes[] __attribute__((weak));
extern const struct sim_note __stop_sim_notes[] __attribute__((weak));

static struct sim_kernel *kernel_at(const void *address)
{
    for (const struct sim_note *note = __start_sim_notes;
         note < __stop_sim_notes; note++) {
        struct sim_kernel *kernel = note->subject;
        if (note->kind == SIM_NOTE_KERNEL && kernel->address == address)
            return kernel;
    }
    return NULL;
}

const struct sim_kernel *sim_find_kernel(const void *address)
{
    return kernel_at(address);
}

/* C++ gives an overloaded function no way to name its own address. */
static const void *function_of(const struct sim_note *note)
{
    return _Unwind_FindEnclosingFunction(note->code);
}

/* Each use of a variable template leaves a note. */
static bool is_first_about(const struct sim_note *note)
{
    const struct sim_note *first = __start_sim_notes;
    while (first->subject != note->subject)
        first++;
    return first == note;
}

__attribute__((constructor(102))) static void read_notes(void)
{
    const struct sim_note *note;
    for (note = __start_sim_notes; note < __stop_sim_notes; note++)
        if (note->kind == SIM_NOTE_KERNEL)
            ((struct sim_kernel *)note->subject)->address = function_of(note);
    for (note = __start_sim_notes; note < __stop_sim_notes; note++) {
        if (note->kind == SIM_NOTE_SHARED) {
            struct sim_kernel *kernel = kernel_at(function_of(note));
            if (kernel)
                kernel->static_shared_bytes += note->size;
        } else if (note->kind != SIM_NOTE_KERNEL && is_first_about(note)) {
            sim_register_symbol(note->subject, note->size, note->name,
                                (int)note->kind);
        }
    }
}

cudaError_t sim_refuse_kernel(const void *site)
{
    ONE_HOST_THREAD_AT_A_TIME;
    return sim_refuse(site ? site : CALLER, cudaErrorInvalidDeviceFunction,
                      "the function is not a __global__ one");
}
