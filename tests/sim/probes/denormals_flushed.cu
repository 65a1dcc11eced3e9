// Flags: -ftz=true
// The same with denormals flushed to zero.
#include "denormals.cu"
