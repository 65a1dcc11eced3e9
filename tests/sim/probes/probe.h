// Prints what runtime calls do, in a form that any machine can repeat.
#ifndef PROBE_H
#define PROBE_H

#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// A line has the call, its result, and the last error if that differs.
#define TRY(...) TRY_AS(#__VA_ARGS__, __VA_ARGS__)
#define TRY_AS(label, ...)                       \
    do {                                         \
        if (begin_call(label))                   \
            end_call((__VA_ARGS__), Remark{""}); \
    } while (0)

// Also says what the call stored in a variable.
#define ASK(variable, ...) ASK_AS(#__VA_ARGS__, variable, __VA_ARGS__)
#define ASK_AS(label, variable, ...)            \
    do {                                        \
        mark_untouched(variable);               \
        if (begin_call(label)) {                \
            cudaError_t result = (__VA_ARGS__); \
            end_call(result, stored(variable)); \
        }                                       \
    } while (0)

#define LAUNCH(...) TRY_AS(#__VA_ARGS__, (__VA_ARGS__, cudaPeekAtLastError()))
#define SHOW(...) say("    %s = %lld", #__VA_ARGS__, (long long)(__VA_ARGS__))

// Runs a function in a process of its own, with a new context.
#define SECTION(function) run_section(#function, function)

enum { UNTOUCHED = 0x5a, MOST_LINES = 4096, SECONDS_FOR_A_CALL = 20 };

struct Remark {
    char text[256];
};

// A section that crashes is run again without that call, so this is shared.
static struct Progress {
    int lines_printed;
    bool crashes[MOST_LINES];
    Remark call; // empty between calls
} *progress;
static int line_number;

static inline __attribute__((format(printf, 1, 2))) Remark
remark(const char *format, ...)
{
    Remark made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

#define label(...) remark(__VA_ARGS__).text
#define say(...) print_line(label(__VA_ARGS__))

static inline void print_line(const char *text)
{
    if (line_number++ < progress->lines_printed)
        return;
    puts(text);
    fflush(stdout);
    progress->lines_printed = line_number;
}

static inline bool begin_call(const char *text)
{
    if (progress->crashes[line_number % MOST_LINES]) {
        say("%s -> crashes", text);
        return false;
    }
    cudaGetLastError();
    progress->call = remark("%s", text);
    alarm(SECONDS_FOR_A_CALL);
    return true;
}

static inline const char *short_name(cudaError_t error)
{
    return cudaGetErrorName(error) + strlen(error ? "cudaError" : "cuda");
}

static inline Remark outcome(cudaError_t result)
{
    cudaError_t last = cudaGetLastError();
    return last == result ? remark("%s", short_name(result))
                          : remark("%s, last error %s", short_name(result),
                                   short_name(last));
}

static inline void end_call(Remark result, Remark more)
{
    say("%s -> %s%s", progress->call.text, result.text, more.text);
    progress->call.text[0] = 0;
}

static inline void end_call(cudaError_t result, Remark more)
{
    end_call(outcome(result), more);
}

template <class T> Remark describe(T value)
{
    return remark(", stores %lld", (long long)value);
}

template <class T> Remark describe(T *value)
{
    return remark(", stores %s", value ? "a pointer" : "NULL");
}

template <class T> void mark_untouched(T &variable)
{
    memset((void *)&variable, UNTOUCHED, sizeof(T[1]));
}

template <class T> Remark stored(const T &variable)
{
    for (const char *byte = (const char *)&variable;
         byte < (const char *)(&variable + 1); byte++)
        if (*byte != UNTOUCHED)
            return describe(variable);
    return remark(", stores nothing");
}

static inline void run_section(const char *name, void (*function)(void))
{
    progress = (Progress *)mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    printf("[%s]\n", name);
    for (;;) {
        int status;
        fflush(stdout);
        if (fork() == 0) {
            function();
            _exit(0);
        }
        wait(&status);
        bool *crashes = &progress->crashes[progress->lines_printed];
        if (status == 0)
            return;
        if (!progress->call.text[0] || *crashes) {
            puts("the section crashed");
            return;
        }
        *crashes = true;
        progress->call.text[0] = 0;
    }
}

static inline char *new_device_memory(size_t size)
{
    char *memory;
    cudaMalloc(&memory, size);
    cudaMemset(memory, 0, size);
    cudaDeviceSynchronize();
    return memory;
}

static inline cudaStream_t new_stream(unsigned flags = cudaStreamDefault)
{
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, flags);
    return stream;
}

static inline cudaEvent_t new_event(unsigned flags = cudaEventDefault)
{
    cudaEvent_t event;
    cudaEventCreateWithFlags(&event, flags);
    return event;
}

static inline int read_int(const void *on_device)
{
    int value = -1;
    cudaDeviceSynchronize();
    cudaMemcpy(&value, on_device, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

static inline size_t node_count(cudaGraph_t graph)
{
    size_t count = 0;
    cudaGraphGetNodes(graph, NULL, &count);
    return count;
}

#endif
