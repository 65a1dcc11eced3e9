/* C++'s operators, in terms of the named functions. */

#define SIM_ARITHMETIC(type, symbol, function)             \
    SIM_WRAPPER type operator symbol(type a, type b)       \
    {                                                      \
        return function(a, b);                             \
    }                                                      \
    SIM_WRAPPER type &operator symbol##=(type & a, type b) \
    {                                                      \
        return a = function(a, b);                         \
    }
#define SIM_STEP(type, symbol, function, one)      \
    SIM_WRAPPER type &operator symbol(type & a)    \
    {                                              \
        return a = function(a, one);               \
    }                                              \
    SIM_WRAPPER type operator symbol(type &a, int) \
    {                                              \
        const type old = a;                        \
        a = function(old, one);                    \
        return old;                                \
    }
#define SIM_RELATION(type, symbol, function)         \
    SIM_WRAPPER bool operator symbol(type a, type b) \
    {                                                \
        return function(a, b);                       \
    }
#define SIM_OPERATORS(type, both, two, one)     \
    SIM_ARITHMETIC(type, +, __hadd##two)        \
    SIM_ARITHMETIC(type, -, __hsub##two)        \
    SIM_ARITHMETIC(type, *, __hmul##two)        \
    SIM_ARITHMETIC(type, /, __h##two##div)      \
    SIM_STEP(type, ++, __hadd##two, one)        \
    SIM_STEP(type, --, __hsub##two, one)        \
    SIM_RELATION(type, ==, __h##both##eq##two)  \
    SIM_RELATION(type, !=, __h##both##neu##two) \
    SIM_RELATION(type, <, __h##both##lt##two)   \
    SIM_RELATION(type, <=, __h##both##le##two)  \
    SIM_RELATION(type, >, __h##both##gt##two)   \
    SIM_RELATION(type, >=, __h##both##ge##two)  \
    SIM_WRAPPER type operator+(type a)          \
    {                                           \
        return a;                               \
    }                                           \
    SIM_WRAPPER type operator-(type a)          \
    {                                           \
        return __hneg##two(a);                  \
    }

#ifdef SIM_WITH_OPERATORS
SIM_OPERATORS(SIM_SINGLE, , , SIM_NAMED(__float2, )(1))
#endif
#ifdef SIM_WITH_PAIR_OPERATORS
SIM_OPERATORS(SIM_PAIR, b, 2, SIM_NAMED(__float2, 2_rn)(1))
#endif
#undef SIM_ARITHMETIC
#undef SIM_STEP
#undef SIM_RELATION
#undef SIM_OPERATORS
