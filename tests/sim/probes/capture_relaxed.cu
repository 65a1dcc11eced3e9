// Every call during a capture in the relaxed mode.
#include "during_capture.h"

static void on_the_non_blocking_stream_being_captured(void)
{
    try_during_capture(cudaStreamCaptureModeRelaxed, cudaStreamNonBlocking,
                       THE_CAPTURED_STREAM);
}

static void on_the_default_stream(void)
{
    try_during_capture(cudaStreamCaptureModeRelaxed, cudaStreamDefault, LEGACY);
}

static void by_a_thread_that_has_relaxed_itself(void)
{
    try_during_capture(cudaStreamCaptureModeGlobal, cudaStreamNonBlocking,
                       A_FREE_STREAM, RELAXED_THREAD);
}

int main(void)
{
    SECTION(on_the_non_blocking_stream_being_captured);
    SECTION(on_the_default_stream);
    SECTION(by_a_thread_that_has_relaxed_itself);
}
