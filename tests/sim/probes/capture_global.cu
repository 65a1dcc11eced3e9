// Every call during a capture in the global mode.
#include "during_capture.h"

static void on_the_blocking_stream_being_captured(void)
{
    try_during_capture(cudaStreamCaptureModeGlobal, cudaStreamDefault,
                       THE_CAPTURED_STREAM);
}

static void beside_a_non_blocking_capture(void)
{
    try_during_capture(cudaStreamCaptureModeGlobal, cudaStreamNonBlocking,
                       A_FREE_STREAM);
}

static void on_another_blocking_stream(void)
{
    try_during_capture(cudaStreamCaptureModeGlobal, cudaStreamDefault,
                       A_BLOCKING_STREAM);
}

int main(void)
{
    SECTION(on_the_blocking_stream_being_captured);
    SECTION(beside_a_non_blocking_capture);
    SECTION(on_another_blocking_stream);
}
