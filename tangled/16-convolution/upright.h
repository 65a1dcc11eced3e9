// Chapter 16: turn a photograph the way that its camera's Exif note says.
#ifndef UPRIGHT_H
#define UPRIGHT_H

#include "picture.h"

// A number of `count` bytes, or 0 if it would run past the end.
static size_t number_at(const unsigned char *data, size_t size, size_t at,
                        int count, bool big_endian)
{
    size_t number = 0;
    for (int k = 0; k < count && at + count <= size; k++)
        number = number << 8 | data[at + (big_endian ? k : count - 1 - k)];
    return number;
}

// The note is a table of 12-byte entries, and ours has the tag 0x112.
static int orientation_in_note(const unsigned char *note, size_t size)
{
    bool big_endian = number_at(note, size, 0, 1, true) == 'M';
    size_t table = number_at(note, size, 4, 4, big_endian);
    size_t entries = number_at(note, size, table, 2, big_endian);
    for (size_t at = table + 2; entries > 0; entries--, at += 12)
        if (number_at(note, size, at, 2, big_endian) == 0x112)
            return (int)number_at(note, size, at + 8, 2, big_endian);
    return 1;
}

// Orientations 2 to 8 are the seven ways to mirror and to transpose.
static bool turn_upright(const char *path, Picture *picture, int orientation)
{
    if (orientation < 2 || orientation > 8)
        return true;
    bool transpose = orientation >= 5;
    bool mirror_x = strchr("2378", '0' + orientation);
    bool mirror_y = strchr("3467", '0' + orientation);
    Picture old = *picture;
    if (transpose)
        picture->width = old.height, picture->height = old.width;
    bool ok = make_room(path, picture, 1);
    for (int y = 0; ok && y < old.height; y++) {
        for (int x = 0; x < old.width; x++) {
            size_t u = mirror_x ? old.width - 1 - x : x;
            size_t v = mirror_y ? old.height - 1 - y : y;
            size_t to = transpose ? u * old.height + v : v * old.width + u;
            size_t from = (size_t)y * old.width + x;
            memcpy(picture->bytes + old.channels * to,
                   old.bytes + old.channels * from, old.channels);
        }
    }
    free(old.bytes);
    return ok;
}

#endif
