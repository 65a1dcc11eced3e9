// Chapter 16: read a PNG or a JPEG, whatever the file is called.
#ifndef READ_PICTURE_H
#define READ_PICTURE_H

#include <sys/stat.h>

#include "read_jpeg.h"
#include "read_png.h"

static bool decode(const char *path, const unsigned char *data, size_t size,
                   Picture *picture)
{
    if (size >= 4 && memcmp(data, "\x89PNG", 4) == 0)
        return decode_png(path, data, size, picture);
    if (size >= 2 && memcmp(data, "\xff\xd8", 2) == 0)
        return decode_jpeg(path, data, size, picture);
    return complain(path, size ? "neither a PNG nor a JPEG" : "is empty");
}

// The caller frees the picture, whether this succeeds or not.
static bool read_picture(const char *path, Picture *picture)
{
    struct stat about;
    *picture = {};
    if (stat(path, &about) != 0)
        return complain(path, "%s", strerror(errno));
    if (!S_ISREG(about.st_mode))
        return complain(path, "not an ordinary file");
    size_t size = about.st_size;
    if (size > MAX_MEGABYTES * 1000000)
        return complain(path, "too large; the limit is %zu MB", MAX_MEGABYTES);

    unsigned char *data = (unsigned char *)malloc(size + 1);
    FILE *file = data ? fopen(path, "rb") : NULL;
    bool ok = file && fread(data, 1, size, file) == size
                  ? decode(path, data, size, picture)
                  : complain(path, "cannot be read: %s", strerror(errno));
    if (file)
        fclose(file);
    free(data);
    return ok;
}

#endif
