// Every call during a capture that an earlier call has invalidated.
#include "during_capture.h"

static void on_the_stream_being_captured(void)
{
    try_during_capture(cudaStreamCaptureModeGlobal, cudaStreamNonBlocking,
                       THE_CAPTURED_STREAM, INVALIDATED);
}

static void on_the_default_stream(void)
{
    try_during_capture(cudaStreamCaptureModeGlobal, cudaStreamDefault, LEGACY,
                       INVALIDATED);
}

int main(void)
{
    SECTION(on_the_stream_being_captured);
    SECTION(on_the_default_stream);
}
