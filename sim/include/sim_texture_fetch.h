/* Reads through a texture object. */
#ifndef SIM_TEXTURE_FETCH_H
#define SIM_TEXTURE_FETCH_H

#include "channel_descriptor.h"
#include "sim_abi.h"
#include "sim_bits.h"

namespace __sim
{
template <class Texel> struct texture_reader {
    typedef typename texel_traits<Texel>::channel Channel;
    static_assert(
        texel_traits<Texel>::channels > 0,
        "a texture gives 1, 2 or 4 floats, or integers of up to 32 bits");
    enum {
        as_floats = kind_of_channel<Channel>() == cudaChannelFormatKindFloat
    };

    static SIM_BUILT_IN Texel keep_wanted(uint4 all)
    {
        union {
            Channel channels[4];
            Texel texel;
        } both = {{from_bits<Channel>(all.x), from_bits<Channel>(all.y),
                   from_bits<Channel>(all.z), from_bits<Channel>(all.w)}};
        return both.texel;
    }
};
} // namespace __sim

template <class Texel>
SIM_BUILT_IN Texel tex1Dfetch(cudaTextureObject_t texture, int index)
{
    typedef __sim::texture_reader<Texel> reader;
    uint4 all;
    sim_texture_fetch(&all, texture, index, reader::as_floats);
    return reader::keep_wanted(all);
}

template <class Texel>
SIM_BUILT_IN Texel tex2D(cudaTextureObject_t texture, float x, float y)
{
    typedef __sim::texture_reader<Texel> reader;
    uint4 all;
    sim_texture_sample(&all, texture, x, y, reader::as_floats);
    return reader::keep_wanted(all);
}

template <class Texel>
SIM_BUILT_IN Texel tex1D(cudaTextureObject_t texture, float x)
{
    return tex2D<Texel>(texture, x, 0);
}

template <class Texel>
SIM_BUILT_IN void tex1Dfetch(Texel *texel, cudaTextureObject_t texture,
                             int index)
{
    *texel = tex1Dfetch<Texel>(texture, index);
}

template <class Texel>
SIM_BUILT_IN void tex1D(Texel *texel, cudaTextureObject_t texture, float x)
{
    *texel = tex1D<Texel>(texture, x);
}

template <class Texel>
SIM_BUILT_IN void tex2D(Texel *texel, cudaTextureObject_t texture, float x,
                        float y)
{
    *texel = tex2D<Texel>(texture, x, y);
}

#endif
