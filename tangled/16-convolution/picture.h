// Chapter 16: a picture in memory, and a way to complain about its file.
#ifndef PICTURE_H
#define PICTURE_H

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Picture {
    int width, height;
    int channels; // 3, or 4 with opacity
    unsigned char *bytes;
    unsigned char *profile; // which red, green and blue are meant, if known
    unsigned profile_size;
};

static size_t picture_bytes(const Picture *picture)
{
    return (size_t)picture->width * picture->height * picture->channels;
}

// Returns false, so that a function can complain and fail in one statement.
static bool complain(const char *subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "filter: %s: ", subject);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

const size_t MAX_SIDE = 65000, MAX_MEGAPIXELS = 250, MAX_MEGABYTES = 1000;

static bool fits(const char *path, size_t width, size_t height)
{
    if (width <= MAX_SIDE && height <= MAX_SIDE &&
        width * height <= MAX_MEGAPIXELS * 1000000)
        return true;
    return complain(path, "%zu x %zu pixels is too large; the limits are %zu "
                          "a side and %zu million in all",
                    width, height, MAX_SIDE, MAX_MEGAPIXELS);
}

static bool make_room(const char *path, Picture *picture, int sample_bytes)
{
    if (!fits(path, picture->width, picture->height))
        return false;
    picture->bytes =
        (unsigned char *)malloc(picture_bytes(picture) * sample_bytes);
    return picture->bytes || complain(path, "%s", strerror(ENOMEM));
}

// A profile for greys or inks would not describe the pixels that we write.
static bool keep_profile(Picture *picture, const unsigned char *profile,
                         unsigned size)
{
    if (size < 128 || memcmp(profile + 16, "RGB ", 4) != 0)
        return false;
    picture->profile = (unsigned char *)malloc(size);
    if (!picture->profile)
        return false;
    memcpy(picture->profile, profile, picture->profile_size = size);
    return true;
}

static void free_picture(Picture picture)
{
    free(picture.bytes);
    free(picture.profile);
}

#endif
