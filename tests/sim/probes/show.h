// Prints an expression of device code, and the bits of its value.
#ifndef SHOW_H
#define SHOW_H

#include <math.h>
#include <stdio.h>
#include <string.h>

template <class Value> __device__ void show(const char *text, Value value)
{
    unsigned long long bits = 0;
    memcpy(&bits, &value, sizeof value);
    printf("%s = %llx\n", text, bits);
}

#define SHOW(...) show(#__VA_ARGS__, (__VA_ARGS__))

// Operands come from memory, so that no compiler can fold the arithmetic.
template <class Value, int COUNT>
void run_on(void (*kernel)(const Value *), const Value (&values)[COUNT])
{
    Value *on_device;
    cudaMalloc(&on_device, sizeof values);
    cudaMemcpy(on_device, values, sizeof values, cudaMemcpyHostToDevice);
    kernel<<<1, 1>>>(on_device);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
    cudaFree(on_device);
}

#endif
