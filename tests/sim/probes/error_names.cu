// The name and the text of every error code.
#include "probe.h"

static void codes(void)
{
    const char *unknown = cudaGetErrorName((cudaError_t)10);
    say("%s: %s", unknown, cudaGetErrorString((cudaError_t)10));
    for (int code = 0; code <= 10001; code++)
        if (strcmp(cudaGetErrorName((cudaError_t)code), unknown) != 0)
            say("%d %s: %s", code, cudaGetErrorName((cudaError_t)code),
                cudaGetErrorString((cudaError_t)code));
}

int main(void)
{
    SECTION(codes);
}
