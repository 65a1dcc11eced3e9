// Chapter 16: decode a PNG, with libpng.
#ifndef READ_PNG_H
#define READ_PNG_H

#include <png.h>

#include "picture.h"
#include "upright.h"

struct PngSource {
    const char *path;
    const unsigned char *next, *end;
};

static void take_png_bytes(png_structp png, png_bytep to, size_t count)
{
    PngSource *source = (PngSource *)png_get_io_ptr(png);
    if (count > (size_t)(source->end - source->next))
        png_error(png, "the file is cut short");
    memcpy(to, source->next, count);
    source->next += count;
}

static void refuse_png(png_structp png, const char *reason)
{
    PngSource *source = (PngSource *)png_get_error_ptr(png);
    complain(source->path, "damaged or unsupported PNG (%s)", reason);
    png_longjmp(png, 1);
}

// A warning begins with the name of the part of the file that it concerns.
static void judge_png_warning(png_structp png, const char *warning)
{
    char part[5] = "";
    strncat(part, warning, 4);
    bool is_remark = strstr("tEXt zTXt iTXt tIME pHYs", part);
    bool is_pixels = strcmp(part, "IDAT") == 0 && !strstr(warning, "Extra") &&
                     !strstr(warning, "Too many");
    if (is_pixels || (strstr(warning, "CRC error") && !is_remark))
        refuse_png(png, warning);
}

// Returns the number of passes, which is 7 if the picture is interlaced.
static int ask_for_rgb(png_structp png, png_infop info, Picture *picture)
{
    char *name;
    int method;
    png_bytep profile;
    png_uint_32 size;
    if (!png_get_iCCP(png, info, &name, &method, &profile, &size) ||
        !keep_profile(picture, profile, size))
        png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB); // its gamma
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    picture->channels = png_get_channels(png, info);
    return passes;
}

// libpng could do this, but with a gamma it would lose the darkest shades.
static void round_to_bytes(Picture *picture)
{
    unsigned char *bytes = picture->bytes;
    for (size_t at = 0; at < picture_bytes(picture); at++)
        bytes[at] = (png_get_uint_16(bytes + 2 * at) + 128) / 257;
}

static bool read_png_rows(png_structp png, png_infop info, int passes,
                          const char *path, Picture *picture)
{
    size_t row_bytes = png_get_rowbytes(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < picture->height; y++)
            png_read_row(png, picture->bytes + y * row_bytes, NULL);
    png_read_end(png, info);
    if (png_get_bit_depth(png, info) == 16)
        round_to_bytes(picture);
    png_bytep note;
    png_uint_32 size;
    return !png_get_eXIf_1(png, info, &size, &note) ||
           turn_upright(path, picture, orientation_in_note(note, size));
}

static bool read_png(png_structp png, png_infop info, PngSource *source,
                     Picture *picture)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, source, take_png_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // we have ours
    png_read_info(png, info);
    picture->width = png_get_image_width(png, info);
    picture->height = png_get_image_height(png, info);
    if (!fits(source->path, picture->width, picture->height))
        return false;
    int passes = ask_for_rgb(png, info, picture);
    return make_room(source->path, picture, png_get_bit_depth(png, info) / 8) &&
           read_png_rows(png, info, passes, source->path, picture);
}

static bool decode_png(const char *path, const unsigned char *data, size_t size,
                       Picture *picture)
{
    PngSource source = {path, data, data + size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &source,
                                             refuse_png, judge_png_warning);
    png_infop info = png_create_info_struct(png);
    bool ok = info ? read_png(png, info, &source, picture)
                   : complain(path, "%s", strerror(ENOMEM));
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

#endif
