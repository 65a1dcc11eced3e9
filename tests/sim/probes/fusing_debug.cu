// Flags: -G
// The same, built for a debugger.
#include "fusing.cu"
