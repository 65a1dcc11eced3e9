// Every call during a capture, from its own thread and from another.
#include "during_capture.h"

static void thread_local_and_the_same_thread(void)
{
    try_during_capture(cudaStreamCaptureModeThreadLocal, cudaStreamNonBlocking,
                       LEGACY);
}

static void thread_local_and_another_thread(void)
{
    try_during_capture(cudaStreamCaptureModeThreadLocal, cudaStreamDefault,
                       LEGACY, OTHER_THREAD);
}

static void global_and_another_thread(void)
{
    try_during_capture(cudaStreamCaptureModeGlobal, cudaStreamNonBlocking,
                       A_FREE_STREAM, OTHER_THREAD);
}

int main(void)
{
    SECTION(thread_local_and_the_same_thread);
    SECTION(thread_local_and_another_thread);
    SECTION(global_and_another_thread);
}
