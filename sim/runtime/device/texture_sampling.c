/* What a kernel gets from a texture: addressing, conversion and filtering. */
#include <math.h>
#include <string.h>

#include "device/access.h"
#include "sim_narrow/rounding.h"
#include "device/texture.h"

enum { HALF_FRACTION_BITS = 10, WHOLE_WEIGHT = 256, BORDER_BITS = 20 };

union texel {
    uint4 whole;
    int32_t integers[MAX_CHANNELS];
    float floats[MAX_CHANNELS];
};

struct texture *sim_textures;
size_t sim_texture_count;

struct texture *sim_find_texture(cudaTextureObject_t handle)
{
    return handle - 1 < sim_texture_count && sim_textures[handle - 1].live
               ? &sim_textures[handle - 1]
               : NULL;
}

static bool gives_floats(const struct texture *texture)
{
    return texture->image.format.f == cudaChannelFormatKindFloat ||
           texture->sampling.readMode == cudaReadModeNormalizedFloat;
}

static const struct texture *
texture_to_read(const void *site, cudaTextureObject_t handle, bool as_floats)
{
    const struct texture *texture = sim_find_texture(handle);
    if (!texture)
        sim_fault(site, cudaErrorIllegalAddress, NULL,
                  "this texture object does not exist");
    /* A channel of 32 bits arrives unchanged, and may be taken either way. */
    if (as_floats != gives_floats(texture) && texture->image.format.x < 32 &&
        sim_checks_on())
        sim_fault(site, cudaErrorLaunchFailure,
                  "Integers become floats with cudaReadModeNormalizedFloat, "
                  "and only then.",
                  "this texture gives %s, but is read as %s",
                  as_floats ? "integers" : "floats",
                  as_floats ? "floats" : "integers");
    return texture;
}

/* Reading with the wrong function gives zeros on a GPU. */
static bool suits_resource(const void *site, const struct texture *texture,
                           bool is_fetch)
{
    if (is_fetch == (texture->resource.resType == cudaResourceTypeLinear))
        return true;
    if (sim_checks_on())
        sim_fault(
            site, cudaErrorLaunchFailure,
            "tex1Dfetch reads linear memory; tex1D and tex2D read the rest.",
            "this texture is %s linear memory, and would read as zeros",
            is_fetch ? "not over" : "over");
    return false;
}

static int greatest_integer(struct cudaChannelFormatDesc format, int bits)
{
    return (1 << (bits - (format.f == cudaChannelFormatKindSigned))) - 1;
}

static void widen_channel(const struct texture *texture, union texel *texel,
                          size_t channel)
{
    struct cudaChannelFormatDesc format = texture->image.format;
    int32_t *integer = &texel->integers[channel];
    if (format.x == 32)
        return;
    if (format.f == cudaChannelFormatKindFloat) {
        texel->floats[channel] =
            sim_widen((unsigned short)*integer, HALF_FRACTION_BITS);
        return;
    }
    int greatest = greatest_integer(format, format.x);
    *integer &= (1 << format.x) - 1;
    if (*integer > greatest)
        *integer -= 1 << format.x;
    if (gives_floats(texture))
        texel->floats[channel] = (float)*integer / (float)greatest;
}

/* The least signed integer comes to a little under -1, until this last step. */
static uint4 deliver(const struct texture *texture, union texel texel)
{
    if (texture->sampling.readMode == cudaReadModeNormalizedFloat)
        for (int channel = 0; channel < MAX_CHANNELS; channel++)
            texel.floats[channel] = fmaxf(texel.floats[channel], -1);
    return texel.whole;
}

static double cut_short(double x, int fraction_bits)
{
    return ldexp(floor(ldexp(x, fraction_bits)), -fraction_bits);
}

/* The nearest step to the colour; a tie goes towards zero. */
static int32_t border_integer(struct cudaChannelFormatDesc format, float colour)
{
    if (colour < 0 && format.f == cudaChannelFormatKindSigned)
        return -border_integer(format, -colour);
    double share = cut_short(fminf(fmaxf(colour, 0), 1), BORDER_BITS);
    return (int32_t)ceil(share * greatest_integer(format, format.x) - 0.5);
}

/* The border is first put into the texture's own format. */
static union texel border_texel(const struct texture *texture)
{
    struct cudaChannelFormatDesc format = texture->image.format;
    union texel texel = {0};
    for (size_t channel = 0; channel * format.x < 8 * texel_size(format);
         channel++) {
        float colour = texture->sampling.borderColor[channel];
        if (format.x == 32 || !gives_floats(texture))
            texel.floats[channel] = colour;
        else if (format.f == cudaChannelFormatKindFloat)
            texel.integers[channel] =
                sim_narrow(colour, HALF_FRACTION_BITS, SIM_ROUND_rz);
        else
            texel.integers[channel] = border_integer(format, colour);
        widen_channel(texture, &texel, channel);
    }
    return texel;
}

static bool is_inside(const struct image *image, long x, long y)
{
    return (size_t)x < image->width && (size_t)y < image->height;
}

static union texel read_texel(const void *site, const struct texture *texture,
                              long x, long y)
{
    const struct image *image = &texture->image;
    size_t size = texel_size(image->format),
           channel_size = (size_t)image->format.x / 8;
    const char *address = (char *)image->texels + y * image->pitch + x * size;
    check_access(address, size, TEXTURE_READ, site);
    union texel texel = {0};
    for (size_t channel = 0; channel * channel_size < size; channel++) {
        memcpy(&texel.integers[channel], address + channel * channel_size,
               channel_size);
        widen_channel(texture, &texel, channel);
    }
    return texel;
}

static uint4 fetch(cudaTextureObject_t handle, int index, int as_floats)
{
    const struct texture *texture = texture_to_read(CALLER, handle, as_floats);
    if (!suits_resource(CALLER, texture, true) ||
        !is_inside(&texture->image, index, 0))
        return (uint4){0};
    return deliver(texture, read_texel(CALLER, texture, index, 0));
}

static long apply_address_mode(const struct texture *texture, int axis, long at)
{
    long size = (long)(axis ? texture->image.height : texture->image.width);
    enum cudaTextureAddressMode mode = texture->sampling.addressMode[axis];
    if (mode == cudaAddressModeBorder)
        return at;
    /* Wrapping and mirroring need normalised coordinates. */
    if (mode == cudaAddressModeClamp || !texture->sampling.normalizedCoords)
        return at < 0 ? 0 : at < size ? at : size - 1;
    long folded = (at % (2 * size) + 2 * size) % (2 * size);
    if (folded < size)
        return folded;
    return mode == cudaAddressModeWrap ? folded - size : 2 * size - 1 - folded;
}

static union texel read_addressed(const void *site,
                                  const struct texture *texture, long x, long y)
{
    x = apply_address_mode(texture, 0, x);
    y = apply_address_mode(texture, 1, y);
    if (is_inside(&texture->image, x, y))
        return read_texel(site, texture, x, y);
    return border_texel(texture);
}

/* How much of a normalised coordinate an H100 keeps. */
static int coordinate_bits(size_t size)
{
    return size <= 8192 ? 21 : size <= 65536 ? 22 : 23;
}

/* In texels, and within the range of a long. */
static double position(const struct texture *texture, float coordinate,
                       size_t size)
{
    double at = isnan(coordinate) ? 0 : coordinate;
    if (texture->sampling.normalizedCoords)
        at = cut_short(at, coordinate_bits(size)) * (double)size;
    return fmax(-0x1p50, fmin(at, 0x1p50));
}

static int upper_weight(double at)
{
    return (int)round((at - floor(at)) * WHOLE_WEIGHT);
}

/* A blend of narrow channels keeps 16 bits. */
static float round_blend(struct cudaChannelFormatDesc format, double blend)
{
    if (format.x == 32)
        return (float)blend;
    if (format.f == cudaChannelFormatKindFloat)
        return sim_widen(sim_narrow(blend, HALF_FRACTION_BITS, SIM_ROUND_rn),
                         HALF_FRACTION_BITS);
    int steps = greatest_integer(format, 16);
    return (float)(round(blend * steps) / steps);
}

/* The hardware's four weights are whole 256ths, and add up to one. */
static union texel interpolate(const void *site, const struct texture *texture,
                               double x, double y)
{
    int right = upper_weight(x), below = upper_weight(y);
    int both = (right * below + WHOLE_WEIGHT / 2) / WHOLE_WEIGHT;
    const int weights[] = {WHOLE_WEIGHT - right - below + both, right - both,
                           below - both, both};
    double sums[MAX_CHANNELS] = {0};
    for (int corner = 0; corner < 4; corner++) {
        if (weights[corner] == 0)
            continue;
        union texel texel =
            read_addressed(site, texture, (long)floor(x) + corner % 2,
                           (long)floor(y) + corner / 2);
        for (int channel = 0; channel < MAX_CHANNELS; channel++)
            sums[channel] += (double)weights[corner] * texel.floats[channel];
    }
    union texel blend;
    for (int channel = 0; channel < MAX_CHANNELS; channel++)
        blend.floats[channel] =
            round_blend(texture->image.format, sums[channel] / WHOLE_WEIGHT);
    return blend;
}

static uint4 sample(cudaTextureObject_t handle, float x, float y, int as_floats)
{
    const struct texture *texture = texture_to_read(CALLER, handle, as_floats);
    if (!suits_resource(CALLER, texture, false))
        return (uint4){0};
    double column = position(texture, x, texture->image.width);
    double row = position(texture, y, texture->image.height);
    if (texture->sampling.filterMode == cudaFilterModeLinear)
        return deliver(texture,
                       interpolate(CALLER, texture, column - 0.5, row - 0.5));
    return deliver(texture, read_addressed(CALLER, texture, (long)floor(column),
                                           (long)floor(row)));
}

void sim_texture_fetch(uint4 *texel, cudaTextureObject_t handle, int index,
                       int as_floats)
{
    *texel = fetch(handle, index, as_floats);
}

void sim_texture_sample(uint4 *texel, cudaTextureObject_t handle, float x,
                        float y, int as_floats)
{
    *texel = sample(handle, x, y, as_floats);
}
