// Chapter 16: decode a JPEG, with libjpeg.
#ifndef READ_JPEG_H
#define READ_JPEG_H

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>
// This one must come second.
#include <jerror.h>

#include "picture.h"
#include "upright.h"

struct JpegSource {
    const char *path;
    const unsigned char *start;
    long restart_padding; // the decoder reports this at some later marker
    jmp_buf escape;
};

static void refuse_jpeg(j_common_ptr jpeg)
{
    JpegSource *source = (JpegSource *)jpeg->client_data;
    char reason[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, reason);
    complain(source->path, "damaged or unsupported JPEG (%s)", reason);
    longjmp(source->escape, 1);
}

// Padding is a run of zeros, or of three or more of any other byte.
static long padding_before(const unsigned char *end, const unsigned char *start)
{
    const unsigned char *last = end - 1;
    while (last > start && *last == 0xff)
        last--;
    long run = 0;
    while (last - run > start && last[-run] == *last && last[-run - 1] != 0xff)
        run++;
    return *last == 0 || run >= 3 ? run : 0;
}

// Were the bytes that the decoder skipped, to reach a marker, only padding?
static bool skipped_padding(j_decompress_ptr jpeg, JpegSource *source)
{
    long skipped = jpeg->err->msg_parm.i[0], earlier = source->restart_padding;
    long run = padding_before(jpeg->src->next_input_byte, source->start);
    source->restart_padding = 0;
    if (jpeg->input_scan_number == 0) // the pixels have not begun
        return true;
    // It reads 8 bytes ahead. Any more of the run was mistaken for pixels.
    return skipped <= earlier + run && run <= skipped + 8;
}

static void judge_jpeg_warning(j_common_ptr common, int level)
{
    j_decompress_ptr jpeg = (j_decompress_ptr)common;
    JpegSource *source = (JpegSource *)jpeg->client_data;
    int code = jpeg->err->msg_code;
    if (code == JTRC_RST)
        source->restart_padding +=
            padding_before(jpeg->src->next_input_byte - 1, source->start);
    bool is_harmless =
        level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
        code == JWRN_NOT_SEQUENTIAL || code == JWRN_BOGUS_ICC ||
        (code == JWRN_EXTRANEOUS_DATA && skipped_padding(jpeg, source));
    if (!is_harmless)
        refuse_jpeg(common);
}

// Returns the orientation.
static int read_jpeg_notes(j_decompress_ptr jpeg, Picture *picture)
{
    unsigned char *profile;
    unsigned size;
    if (jpeg_read_icc_profile(jpeg, &profile, &size)) {
        keep_profile(picture, profile, size);
        free(profile);
    }
    for (jpeg_saved_marker_ptr m = jpeg->marker_list; m; m = m->next)
        if (m->data_length > 6 && memcmp(m->data, "Exif", 5) == 0)
            return orientation_in_note(m->data + 6, m->data_length - 6);
    return 1;
}

// Four inks are stored as the light that each lets through, with black last.
static void read_jpeg_rows(j_decompress_ptr jpeg, Picture *picture)
{
    bool has_inks = jpeg->num_components == 4;
    jpeg->out_color_space = has_inks ? JCS_CMYK : JCS_RGB;
    jpeg_start_decompress(jpeg);
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
                                             4 * picture->width, 1);
    unsigned char *out = picture->bytes;
    for (int y = 0; y < picture->height; y++) {
        jpeg_read_scanlines(jpeg, row, 1);
        const unsigned char *in = *row;
        for (int x = 0; x < picture->width; x++, in += has_inks ? 4 : 3)
            for (int k = 0; k < 3; k++)
                *out++ = has_inks ? (in[k] * in[3] + 127) / 255 : in[k];
    }
    jpeg_finish_decompress(jpeg);
}

static bool read_jpeg(j_decompress_ptr jpeg, size_t size, Picture *picture)
{
    JpegSource *source = (JpegSource *)jpeg->client_data;
    if (setjmp(source->escape))
        return false;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, source->start, size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff); // Exif
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff); // the profile
    jpeg_read_header(jpeg, TRUE);
    *picture = {(int)jpeg->image_width, (int)jpeg->image_height, 3};
    if (!make_room(source->path, picture, 1))
        return false;
    int orientation = read_jpeg_notes(jpeg, picture);
    read_jpeg_rows(jpeg, picture);
    return turn_upright(source->path, picture, orientation);
}

static bool decode_jpeg(const char *path, const unsigned char *data,
                        size_t size, Picture *picture)
{
    JpegSource source = {path, data};
    jpeg_error_mgr errors;
    jpeg_decompress_struct jpeg = {jpeg_std_error(&errors)};
    jpeg.client_data = &source;
    errors.error_exit = refuse_jpeg;
    errors.emit_message = judge_jpeg_warning;
    bool ok = read_jpeg(&jpeg, size, picture);
    jpeg_destroy_decompress(&jpeg);
    return ok;
}

#endif
