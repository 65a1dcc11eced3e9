// Chapter 16: write a PNG or a JPEG to a new file.
#ifndef WRITE_PICTURE_H
#define WRITE_PICTURE_H

#include <setjmp.h>
#include <stdio.h>
#include <strings.h>

#include <jpeglib.h>
#include <png.h>

#include "picture.h"

static bool has_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, suffix) == 0;
}

static unsigned char *row_of(const Picture *picture, size_t y)
{
    return picture->bytes + y * picture->width * picture->channels;
}

static void abandon_png(png_structp png, const char *)
{
    png_longjmp(png, 1);
}

static void ignore_png_warning(png_structp, const char *) {}

static bool write_png(png_structp png, png_infop info, const Picture *picture)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, picture->width, picture->height, 8,
                 picture->channels == 4 ? PNG_COLOR_TYPE_RGBA
                                        : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, 0, 0);
    png_set_benign_errors(png, true); // a faulty profile is only left out
    if (picture->profile)
        png_set_iCCP(png, info, "profile", 0, picture->profile,
                     picture->profile_size);
    png_write_info(png, info);
    for (int y = 0; y < picture->height; y++)
        png_write_row(png, row_of(picture, y));
    png_write_end(png, NULL);
    return true;
}

static bool encode_png(FILE *file, const Picture *picture)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL,
                                              abandon_png, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    bool ok = info && write_png(png, info, picture);
    png_destroy_write_struct(&png, &info);
    return ok;
}

static void abandon_jpeg(j_common_ptr jpeg)
{
    longjmp(*(jmp_buf *)jpeg->client_data, 1);
}

static bool write_jpeg(j_compress_ptr jpeg, FILE *file, const Picture *picture)
{
    if (setjmp(*(jmp_buf *)jpeg->client_data))
        return false;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, file);
    jpeg->image_width = picture->width;
    jpeg->image_height = picture->height;
    jpeg->input_components = picture->channels;
    jpeg->in_color_space = picture->channels == 4 ? JCS_EXT_RGBX : JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, 95, TRUE);
    // Keep the colour as sharp as the brightness.
    jpeg->comp_info->h_samp_factor = jpeg->comp_info->v_samp_factor = 1;
    jpeg_start_compress(jpeg, TRUE);
    if (picture->profile)
        jpeg_write_icc_profile(jpeg, picture->profile, picture->profile_size);
    for (int y = 0; y < picture->height; y++) {
        unsigned char *row = row_of(picture, y);
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_compress(jpeg);
    return true;
}

static bool encode_jpeg(FILE *file, const Picture *picture)
{
    jmp_buf escape;
    jpeg_error_mgr errors;
    jpeg_compress_struct jpeg = {jpeg_std_error(&errors)};
    jpeg.client_data = &escape;
    errors.error_exit = abandon_jpeg;
    bool ok = write_jpeg(&jpeg, file, picture);
    jpeg_destroy_compress(&jpeg);
    return ok;
}

static bool is_opaque(const Picture *picture)
{
    size_t bytes = picture_bytes(picture);
    for (size_t at = 3; picture->channels == 4 && at < bytes; at += 4)
        if (picture->bytes[at] != 255)
            return false;
    return true;
}

static bool write_picture(const char *path, const Picture *picture)
{
    bool is_png = has_suffix(path, ".png");
    if (!is_png && !has_suffix(path, ".jpg") && !has_suffix(path, ".jpeg"))
        return complain(path, "the name must end in .png, .jpg or .jpeg");
    if (!is_png && !is_opaque(picture))
        return complain(path, "a JPEG cannot be transparent; use .png");
    FILE *file = fopen(path, "wbx");
    if (!file && errno == EEXIST)
        return complain(path, "exists already; choose another name");
    if (!file)
        return complain(path, "cannot be created: %s", strerror(errno));

    bool ok = is_png ? encode_png(file, picture) : encode_jpeg(file, picture);
    if (fclose(file) == 0 && ok)
        return true;
    complain(path, "cannot be written: %s", strerror(errno));
    remove(path); // we made it, and it is incomplete
    return false;
}

#endif
