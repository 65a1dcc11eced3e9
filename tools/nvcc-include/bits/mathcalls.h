/* glibc 2.41 added sinpi and cospi, and 2.42 rsqrt. Toolkits from before then
 * declare them differently, and so cannot compile any file. This stands in
 * front of glibc's header, and leaves those three for CUDA to declare. */
#ifdef __CUDACC__
#pragma push_macro("__MATHCALL_VEC")
#undef __MATHCALL_VEC
#define __MATHCALL_VEC __MATHCALL
#define sinpi __glibc_sinpi
#define cospi __glibc_cospi
#define rsqrt __glibc_rsqrt
#include_next <bits/mathcalls.h>
#undef sinpi
#undef cospi
#undef rsqrt
#pragma pop_macro("__MATHCALL_VEC")
#else
#include_next <bits/mathcalls.h>
#endif
