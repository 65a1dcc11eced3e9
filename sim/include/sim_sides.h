/* How these headers say where a function runs. Outside CUDA it is the host. */
#ifndef SIM_SIDES_H
#define SIM_SIDES_H

#ifdef __CUDA__
#define SIM_ON_DEVICE __attribute__((device))
#define SIM_EITHER_SIDE __attribute__((host, device))
#define SIM_BEGIN_DEVICE_FUNCTIONS \
    _Pragma("clang attribute push(SIM_ON_DEVICE, apply_to = function)")
#define SIM_END_DEVICE_FUNCTIONS _Pragma("clang attribute pop")
#define SIM_BEGIN_EITHER_SIDE _Pragma("clang force_cuda_host_device begin")
#define SIM_END_EITHER_SIDE _Pragma("clang force_cuda_host_device end")
#else
#define SIM_ON_DEVICE
#define SIM_EITHER_SIDE
#define SIM_BEGIN_DEVICE_FUNCTIONS
#define SIM_END_DEVICE_FUNCTIONS
#define SIM_BEGIN_EITHER_SIDE
#define SIM_END_EITHER_SIDE
#endif

/* These are inlined before the checks are placed, so that their own variables
 * need none. They are for the host, the device, and both. */
#define SIM_INLINE static inline __attribute__((always_inline))
#define SIM_BUILT_IN SIM_ON_DEVICE __inline__ __attribute__((always_inline))
#define SIM_WRAPPER SIM_EITHER_SIDE __inline__ __attribute__((always_inline))

#endif
