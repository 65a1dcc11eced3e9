// Flags: -fmad=false
// The same with no fusing.
#include "fusing.cu"
