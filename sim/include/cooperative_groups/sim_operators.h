/* The operations that a group can reduce or scan with. */
#ifndef SIM_OPERATORS_H
#define SIM_OPERATORS_H

#include "../vector_types.h"

namespace cooperative_groups
{
#define SIM_OPERATOR(name, result)                            \
    template <class Value> struct name {                      \
        SIM_BUILT_IN Value operator()(Value a, Value b) const \
        {                                                     \
            return result;                                    \
        }                                                     \
    };
SIM_OPERATOR(plus, a + b)
SIM_OPERATOR(less, b < a ? b : a)
SIM_OPERATOR(greater, a < b ? b : a)
SIM_OPERATOR(bit_and, (a & b))
SIM_OPERATOR(bit_or, a | b)
SIM_OPERATOR(bit_xor, a ^ b)
#undef SIM_OPERATOR
} // namespace cooperative_groups

#endif
