/* Loads and stores with a hint for the caches. There are no caches here, so
 * each is one ordinary access of the value's full width. */
#ifndef SIM_CACHE_HINTS_H
#define SIM_CACHE_HINTS_H

#include "sim_bits.h"

namespace __sim
{
template <unsigned Bytes> struct word;
template <> struct word<1> : identity<unsigned char> {
};
template <> struct word<2> : identity<unsigned short> {
};
template <> struct word<4> : identity<unsigned> {
};
template <> struct word<8> : identity<unsigned long long> {
};
template <> struct word<16> : identity<__uint128_t> {
};
} // namespace __sim

#define SIM_LOAD(name)                                                   \
    template <class Value> SIM_BUILT_IN Value name(const Value *address) \
    {                                                                    \
        return *address;                                                 \
    }
#define SIM_STORE(name)                                                 \
    template <class Value>                                              \
    SIM_BUILT_IN void name(Value *address,                              \
                           typename __sim::identity<Value>::type value) \
    {                                                                   \
        *address = value;                                               \
    }

SIM_LOAD(__ldg)
SIM_LOAD(__ldca)
SIM_LOAD(__ldcg)
SIM_LOAD(__ldcs)
SIM_LOAD(__ldlu)
SIM_STORE(__stwb)
SIM_STORE(__stcg)
SIM_STORE(__stcs)
SIM_STORE(__stwt)
#undef SIM_LOAD
#undef SIM_STORE

/* This one fetches afresh each time, so a thread may poll with it. */
template <class Value> SIM_BUILT_IN Value __ldcv(const Value *address)
{
    typedef typename __sim::word<sizeof(Value)>::type Word;
    union {
        Word bits;
        Value value;
    } both = {*reinterpret_cast<const volatile Word *>(address)};
    return both.value;
}

#endif
