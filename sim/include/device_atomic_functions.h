/* Atomic functions. The runtime makes each load and store, so that the checks
 * can tell them from plain accesses. */
#ifndef SIM_DEVICE_ATOMIC_FUNCTIONS_H
#define SIM_DEVICE_ATOMIC_FUNCTIONS_H

#include "sim_abi.h"
#include "sim_bits.h"

namespace __sim
{
template <class Value>
SIM_BUILT_IN Value atomic_load(const volatile Value *address,
                               sim_atomic_kind kind, sim_scope scope)
{
    return from_bits<Value>(
        sim_atomic_load(address, sizeof(Value), kind, scope));
}

template <class Value>
SIM_BUILT_IN void atomic_store(volatile Value *address, Value value)
{
    sim_atomic_store(address, sizeof(Value), to_bits(value));
}

template <class Value>
SIM_BUILT_IN Value compare_and_swap(volatile Value *address, Value expected,
                                    Value value, sim_scope scope)
{
    const Value old = atomic_load(address, SIM_ATOMIC_REPLACES, scope);
    if (to_bits(old) == to_bits(expected))
        atomic_store(address, value);
    return old;
}
} // namespace __sim

#define SIM_EVERY_SCOPE(define, name, ...)                                     \
    define(name, DEVICE, __VA_ARGS__) define(name##_block, BLOCK, __VA_ARGS__) \
        define(name##_system, DEVICE, __VA_ARGS__)
#define SIM_UPDATE(name, scope, type, kind, updated)                           \
    SIM_BUILT_IN type name(type *address, type value)                          \
    {                                                                          \
        const type old =                                                       \
            __sim::atomic_load(address, SIM_ATOMIC_##kind, SIM_SCOPE_##scope); \
        __sim::atomic_store<type>(address, updated);                           \
        return old;                                                            \
    }
#define SIM_SWAP(name, scope, type)                                  \
    SIM_BUILT_IN type name(type *address, type expected, type value) \
    {                                                                \
        return __sim::compare_and_swap(address, expected, value,     \
                                       SIM_SCOPE_##scope);           \
    }
/* A template gives way to the version that programs bring for older cards. */
#define SIM_YIELDING_UPDATE(...) template <int = 0> SIM_UPDATE(__VA_ARGS__)
/* A vector's elements are updated one by one, as they are on a GPU. */
#define SIM_VECTOR_ADD(name, ...)                                              \
    template <int = 0> SIM_BUILT_IN float2 name(float2 *address, float2 value) \
    {                                                                          \
        sim_needs_architecture(900);                                           \
        return float2{name(&address->x, value.x), name(&address->y, value.y)}; \
    }                                                                          \
    template <int = 0> SIM_BUILT_IN float4 name(float4 *address, float4 value) \
    {                                                                          \
        sim_needs_architecture(900);                                           \
        return float4{name(&address->x, value.x), name(&address->y, value.y),  \
                      name(&address->z, value.z), name(&address->w, value.w)}; \
    }
#define SIM_ATOMIC(...) SIM_EVERY_SCOPE(SIM_UPDATE, __VA_ARGS__)
#define SIM_ORDER_AND_LOGIC(type)                                    \
    SIM_ATOMIC(atomicMin, type, REPLACES, value < old ? value : old) \
    SIM_ATOMIC(atomicMax, type, REPLACES, value > old ? value : old) \
    SIM_ATOMIC(atomicAnd, type, REPLACES, (old & value))             \
    SIM_ATOMIC(atomicOr, type, REPLACES, old | value)                \
    SIM_ATOMIC(atomicXor, type, REPLACES, old ^ value)
/* 0U makes a sum of ints wrap round. */
#define SIM_INTEGER_ATOMICS(type)                                 \
    SIM_ORDER_AND_LOGIC(type)                                     \
    SIM_ATOMIC(atomicAdd, type, COUNTS, (type)(0U + old + value)) \
    SIM_ATOMIC(atomicExch, type, OVERWRITES, value)               \
    SIM_EVERY_SCOPE(SIM_SWAP, atomicCAS, type)

SIM_INTEGER_ATOMICS(int)
SIM_INTEGER_ATOMICS(unsigned)
SIM_INTEGER_ATOMICS(unsigned long long)
SIM_ORDER_AND_LOGIC(long long)
SIM_SWAP(atomicCAS, DEVICE, unsigned short)
SIM_ATOMIC(atomicSub, int, COUNTS, (int)(0U + old - value))
SIM_ATOMIC(atomicSub, unsigned, COUNTS, old - value)
SIM_ATOMIC(atomicInc, unsigned, COUNTS, old >= value ? 0 : old + 1)
SIM_ATOMIC(atomicDec, unsigned, COUNTS, !old || old > value ? value : old - 1)
SIM_ATOMIC(atomicExch, float, OVERWRITES, value)
SIM_ATOMIC(atomicAdd, float, COUNTS, sim_atomic_float_sum(address, old, value))
SIM_EVERY_SCOPE(SIM_YIELDING_UPDATE, atomicAdd, double, COUNTS, old + value)
SIM_EVERY_SCOPE(SIM_VECTOR_ADD, atomicAdd, )
#undef SIM_EVERY_SCOPE
#undef SIM_UPDATE
#undef SIM_SWAP
#undef SIM_YIELDING_UPDATE
#undef SIM_VECTOR_ADD
#undef SIM_ATOMIC
#undef SIM_ORDER_AND_LOGIC
#undef SIM_INTEGER_ATOMICS

#endif
