# Prints the line, if any, in which a profiler, sanitizer or debugger says that
# it could not do its job. What it says against the program is no refusal.

/application returned an error|LaunchFailed|Race reported|hazard|didn't terminate|before first instrumented/ { next }

/^==ERROR==|^==WARNING== No kernels were profiled|ERR_NVGPUCTRPERM/ ||
/^========= (Error: |Internal Sanitizer Error|Unable to )/ ||
/^(cuobjdump|nvdisasm) +fatal|^fatal: |CUDA Debugger (back-end|API)|ptrace: Operation not permitted/ {
    print
    exit
}
