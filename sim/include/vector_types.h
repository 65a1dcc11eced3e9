/* CUDA's small vectors, with the hardware's sizes and alignments. */
#ifndef SIM_VECTOR_TYPES_H
#define SIM_VECTOR_TYPES_H

#include "sim_sides.h"

#define SIM_VECTOR4(name, alignment, type)                              \
    typedef struct __attribute__((aligned(alignment))) name {           \
        type x, y, z, w;                                                \
    } name;                                                             \
    static SIM_WRAPPER name make_##name(type x, type y, type z, type w) \
    {                                                                   \
        name vector = {x, y, z, w};                                     \
        return vector;                                                  \
    }
#define SIM_VECTORS(name, type)                                       \
    typedef struct name##1                                            \
    {                                                                 \
        type x;                                                       \
    }                                                                 \
    name##1;                                                          \
    typedef struct __attribute__((aligned(2 * sizeof(type)))) name##2 \
    {                                                                 \
        type x, y;                                                    \
    }                                                                 \
    name##2;                                                          \
    typedef struct name##3                                            \
    {                                                                 \
        type x, y, z;                                                 \
    }                                                                 \
    name##3;                                                          \
    static SIM_WRAPPER name##1 make_##name##1(type x)                 \
    {                                                                 \
        name##1 vector = {x};                                         \
        return vector;                                                \
    }                                                                 \
    static SIM_WRAPPER name##2 make_##name##2(type x, type y)         \
    {                                                                 \
        name##2 vector = {x, y};                                      \
        return vector;                                                \
    }                                                                 \
    static SIM_WRAPPER name##3 make_##name##3(type x, type y, type z) \
    {                                                                 \
        name##3 vector = {x, y, z};                                   \
        return vector;                                                \
    }                                                                 \
    SIM_VECTOR4(name##4, sizeof(type) > 4 ? 16 : 4 * sizeof(type), type)
#define SIM_WIDE_VECTORS(name, type)   \
    SIM_VECTORS(name, type)            \
    SIM_VECTOR4(name##4_16a, 16, type) \
    SIM_VECTOR4(name##4_32a, 32, type)

SIM_VECTORS(char, signed char)
SIM_VECTORS(uchar, unsigned char)
SIM_VECTORS(short, short)
SIM_VECTORS(ushort, unsigned short)
SIM_VECTORS(int, int)
SIM_VECTORS(uint, unsigned)
SIM_VECTORS(float, float)
SIM_WIDE_VECTORS(long, long)
SIM_WIDE_VECTORS(ulong, unsigned long)
SIM_WIDE_VECTORS(longlong, long long)
SIM_WIDE_VECTORS(ulonglong, unsigned long long)
SIM_WIDE_VECTORS(double, double)
#undef SIM_VECTOR4
#undef SIM_VECTORS
#undef SIM_WIDE_VECTORS

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
        : x(x), y(y), z(z)
    {
    }
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const
    {
        return uint3{x, y, z};
    }
#endif
} dim3;

#endif
