// Tries every call in the middle of a capture, and says how the capture ends.
#ifndef DURING_CAPTURE_H
#define DURING_CAPTURE_H

#include <thread>

#include "every_call.h"

enum Target { THE_CAPTURED_STREAM, A_BLOCKING_STREAM, A_FREE_STREAM, LEGACY };
enum Twist { NO_TWIST, INVALIDATED, OTHER_THREAD, RELAXED_THREAD };

static Remark make_call(const Call &call, Twist twist)
{
    Remark result;
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    auto make = [&] {
        cudaGetLastError();
        result = outcome(call.make());
    };
    if (twist == OTHER_THREAD) {
        std::thread([&] {
            cudaSetDevice(0);
            make();
        }).join();
    } else if (twist == RELAXED_THREAD) {
        cudaThreadExchangeStreamCaptureMode(&mode);
        make();
        cudaThreadExchangeStreamCaptureMode(&mode);
    } else {
        make();
    }
    return result;
}

static void try_during_capture(cudaStreamCaptureMode mode, unsigned flags,
                               Target target, Twist twist = NO_TWIST)
{
    prepare_arguments();
    cudaStream_t captured = new_stream(flags);
    cudaStream_t targets[] = {captured, new_stream(),
                              new_stream(cudaStreamNonBlocking), NULL};
    stream = targets[target];
    for (const Call &call : every_call) {
        replace_spares();
        if (!begin_call(call.text))
            continue;
        cudaStreamBeginCapture(captured, mode);
        nothing<<<1, 1, 0, captured>>>();
        if (twist == INVALIDATED)
            cudaStreamSynchronize(captured);
        Remark result = make_call(call, twist);
        cudaGraph_t made;
        cudaError_t ending = cudaStreamEndCapture(captured, &made);
        end_call(result, ending ? remark("; ends %s", short_name(ending))
                                : remark("; %zu nodes", node_count(made)));
    }
}

#endif
