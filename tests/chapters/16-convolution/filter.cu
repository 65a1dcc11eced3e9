// Chapter 16: tests of the filter program, on files that they make themselves.
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "../common/arrays.h"

#include "../../../tangled/16-convolution/filter.cu"

static char folder[32];
static unsigned char file_data[1 << 16];

static void enter_new_folder(void)
{
    ck_assert_ptr_nonnull(mkdtemp(strcpy(folder, "pictures-XXXXXX")));
    ck_assert_int_eq(chdir(folder), 0);
}

// The folder must hold nothing else: a refusal leaves no file behind.
static void leave_folder(const char *file, const char *other_file)
{
    remove(file), remove(other_file);
    ck_assert_int_eq(chdir(".."), 0);
    ck_assert_int_eq(rmdir(folder), 0);
}

static size_t load(const char *path)
{
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    size_t size = fread(file_data, 1, sizeof file_data, file);
    fclose(file);
    return size;
}

static void save(const char *path, const void *data, size_t size)
{
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(data, 1, size, file), size);
    fclose(file);
}

// The caller frees the bytes.
static Picture save_noise(const char *path, int width, int height, int channels)
{
    Picture picture = {width, height, channels, NULL};
    picture.bytes = (unsigned char *)malloc(picture_bytes(&picture));
    srand48(width);
    for (size_t at = 0; at < picture_bytes(&picture); at++)
        picture.bytes[at] = lrand48();
    ck_assert(write_picture(path, &picture));
    return picture;
}

// Puts `count` more bytes at `at` in a file.
static void insert(const char *path, size_t at, const void *more, size_t count)
{
    size_t size = load(path);
    ck_assert(size + count <= sizeof file_data);
    memmove(file_data + at + count, file_data + at, size - at);
    memcpy(file_data + at, more, count);
    save(path, file_data, size + count);
}

static size_t find(const char *path, const char *text)
{
    void *found = memmem(file_data, load(path), text, strlen(text));
    ck_assert_ptr_nonnull(found);
    return (unsigned char *)found - file_data;
}

// The caller frees the picture.
static Picture picture_in(const char *path)
{
    Picture picture;
    if (!read_picture(path, &picture) || !picture.bytes)
        ck_abort_msg("%s was refused", path), abort();
    return picture;
}

static void expect_picture(const char *path, Picture expected, int tolerance)
{
    Picture got = picture_in(path);
    ck_assert(got.width == expected.width && got.height == expected.height);
    ck_assert_int_eq(got.channels, expected.channels);
    int worst = 0;
    for (size_t at = 0; at < picture_bytes(&got); at++)
        worst = max(worst, abs(got.bytes[at] - expected.bytes[at]));
    ck_assert_int_le(worst, tolerance);
    free_picture(got);
}

static int run_filter(const char *name, const char *from, const char *to)
{
    const char *argv[] = {"filter", name, from, to, NULL};
    return program_main(4, (char **)argv);
}

static void expect_refusal(const char *from, const char *to, const char *reason)
{
    char message[400] = "";
    int ends[2], real_stderr = dup(2);
    ck_assert(real_stderr >= 0 && pipe(ends) == 0);
    dup2(ends[1], 2), close(ends[1]);
    int status = run_filter("blur", from, to);
    dup2(real_stderr, 2), close(real_stderr);
    ck_assert_int_gt(read(ends[0], message, sizeof message - 1), 0);
    close(ends[0]);
    ck_assert_msg(status == 1 && strstr(message, reason),
                  "status %d and '%s', not '%s'", status, message, reason);
}

static int byte_at(const Picture *picture, int x, int y, int channel)
{
    x = max(0, min(x, picture->width - 1));
    y = max(0, min(y, picture->height - 1));
    int pixel = y * picture->width + x;
    return picture->bytes[pixel * picture->channels + channel];
}

static int filtered_byte(const Filter *filter, const Picture *in, size_t at)
{
    int channel = at % in->channels, pixel = at / in->channels, sum = 0;
    if (channel == 3)
        return in->bytes[at];
    for (int k = 0; k < 25; k++)
        sum += (int)filter->weights[k] *
               byte_at(in, pixel % in->width + k % 5 - 2,
                       pixel / in->width + k / 5 - 2, channel);
    double value = rint((double)sum / filter->divisor + filter->offset);
    return (int)fmin(fmax(value, 0), 255);
}

TEST(each_filter_writes_the_right_bytes)
{
    const int shapes[][3] = {{1, 1, 3}, {257, 3, 3}, {6, 37, 4}};
    for (const Filter &filter : FILTERS) {
        for (const int *shape : shapes) {
            enter_new_folder();
            Picture in = save_noise("a é.PNG", shape[0], shape[1], shape[2]);
            Picture out;
            ck_assert_int_eq(run_filter(filter.name, "a é.PNG", "b.png"), 0);
            ck_assert(read_picture("b.png", &out) && out.bytes);
            ck_assert(out.width == in.width && out.height == in.height);
            size_t wrong = 0;
            for (size_t at = 0; at < picture_bytes(&in); at++)
                wrong += out.bytes[at] != filtered_byte(&filter, &in, at);
            ck_assert_uint_eq(wrong, 0);
            free(in.bytes), free(out.bytes);
            leave_folder("a é.PNG", "b.png");
        }
    }
}

TEST(a_jpeg_is_known_by_its_contents_and_filtered)
{
    enter_new_folder();
    free(save_noise("a.jpg", 40, 30, 3).bytes);
    rename("a.jpg", "a.png");
    Picture in, out;
    ck_assert_int_eq(run_filter("Blur", "a.png", "b.jpeg"), 0);
    ck_assert(read_picture("a.png", &in) && in.bytes);
    ck_assert(read_picture("b.jpeg", &out) && out.bytes);
    // JPEG loses a few levels; an unfiltered byte is off by about 60.
    for (size_t at = 0; at < picture_bytes(&in); at++)
        ck_assert(abs(out.bytes[at] - filtered_byte(FILTERS, &in, at)) <= 16);
    free(in.bytes), free(out.bytes);
    leave_folder("a.png", "b.jpeg");
}

TEST(a_photograph_is_turned_upright)
{
    // For each orientation, where the first two upright pixels were stored.
    const int first[] = {0, 2, 5, 3, 0, 3, 5, 2};
    const int second[] = {1, 1, 4, 4, 3, 0, 2, 5};
    enter_new_folder();
    free(save_noise("a.jpg", 3, 2, 3).bytes);
    Picture plain, turned;
    ck_assert(read_picture("a.jpg", &plain) && plain.bytes);
    for (int way = 1; way <= 8; way++) {
        char head[] = "\xff\xd8\xff\xe1\0\x1e"
                      "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0";
        head[31] = (char)way;
        if (way % 2) // the same, in the other byte order
            memcpy(head + 12, "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\0", 20),
                head[30] = (char)way;
        save("b.jpg", file_data, load("a.jpg"));
        insert("b.jpg", 2, head + 2, sizeof head - 3);
        ck_assert(read_picture("b.jpg", &turned) && turned.bytes);
        ck_assert_int_eq(turned.width, way < 5 ? 3 : 2);
        ck_assert_mem_eq(turned.bytes, plain.bytes + 3 * first[way - 1], 3);
        ck_assert_mem_eq(turned.bytes + 3, plain.bytes + 3 * second[way - 1],
                         3);
        free(turned.bytes);
    }
    free(plain.bytes);
    leave_folder("a.jpg", "b.jpg");
}

// From zlib, which libpng brings with it.
extern "C" unsigned long crc32(unsigned long, const unsigned char *, unsigned);

// Saves noise, and returns how it should look. With `has_key`, black, or the
// palette's first colour, is transparent.
static Picture save_png(const char *path, int type, int depth, int interlace,
                        bool has_key)
{
    static unsigned char expected[11 * 9 * 4];
    unsigned char samples[9][11 * 8], *rows[9], *out = expected, clear = 0;
    bool has_palette = type == PNG_COLOR_TYPE_PALETTE;
    bool has_opacity = type & PNG_COLOR_MASK_ALPHA;
    int colours = type & PNG_COLOR_MASK_COLOR && !has_palette ? 3 : 1;
    int most = (1 << depth) - 1;
    png_color palette[256];
    png_color_16 black = {};
    for (int k = 0; k < 256; k++)
        palette[k] = {(png_byte)k, (png_byte)(k + 80), (png_byte)(k + 160)};
    for (int y = 0; y < 9; y++) {
        unsigned char *in = rows[y] = samples[y];
        for (int x = 0; x < 11; x++) {
            int v[4] = {};
            for (int k = 0; k < colours + has_opacity; k++) {
                v[k] = x == y ? 0 : lrand48() & most;
                if (depth == 16)
                    *in++ = v[k] >> 8;
                *in++ = v[k];
            }
            for (int k = 0; k < 3; k++)
                *out++ = has_palette ? v[0] + 80 * k
                                     : lrint(255.0 * v[k % colours] / most);
            if (has_opacity)
                *out++ = lrint(255.0 * v[colours] / most);
            if (has_key)
                *out++ = v[0] || v[1] || v[2] ? 255 : 0;
        }
    }
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, 0, 0, 0);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 11, 9, depth, type, interlace, 0, 0);
    if (has_palette)
        png_set_PLTE(png, info, palette, most + 1);
    if (has_key)
        png_set_tRNS(png, info, &clear, 1, has_palette ? NULL : &black);
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return {11, 9, has_opacity || has_key ? 4 : 3, expected};
}

// Adds a part after the header. `part` is its name, and then `size` bytes.
static void add_to_png(const char *path, const char *part, unsigned size,
                       bool is_damaged)
{
    unsigned char bytes[64];
    png_save_uint_32(bytes, size);
    memcpy(bytes + 4, part, 4 + size);
    png_save_uint_32(bytes + 8 + size,
                     crc32(0, bytes + 4, 4 + size) + is_damaged);
    insert(path, 33, bytes, 12 + size);
}

TEST(every_kind_of_png_is_read)
{
    // A type, and the least and the most bits that it may have.
    const int types[][3] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                            {PNG_COLOR_TYPE_PALETTE, 1, 8},
                            {PNG_COLOR_TYPE_RGB, 8, 16},
                            {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
                            {PNG_COLOR_TYPE_RGBA, 8, 16}};
    enter_new_folder();
    for (const int *type : types) {
        for (int depth = type[1]; depth <= type[2]; depth *= 2) {
            for (int k = 0; k < (*type & PNG_COLOR_MASK_ALPHA ? 2 : 4); k++) {
                TRYING("type %d, %d bits, variant %d", *type, depth, k);
                Picture saved = save_png("a.png", *type, depth, k % 2, k / 2);
                expect_picture("a.png", saved, 0);
            }
        }
    }
    leave_folder("a.png", "");
}

TEST(the_notes_in_a_png_are_obeyed)
{
    enter_new_folder();
    Picture saved = save_png("a.png", PNG_COLOR_TYPE_RGBA, 8, 0, false);
    add_to_png("a.png", "gAMA\0\1\x86\xa0", 4, false); // linear light
    for (size_t at = 0; at < picture_bytes(&saved); at++)
        if (at % 4 != 3)
            saved.bytes[at] = 255 * pow(saved.bytes[at] / 255.0, 1 / 2.2);
    add_to_png("a.png", "tEXtTitle\0x", 7, true);
    expect_picture("a.png", saved, 1);

    add_to_png("a.png", "eXIfMM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\5\0\0", 22,
               false);
    unsigned char turned[11][9][4];
    for (int k = 0; k < 11 * 9; k++)
        memcpy(turned[k % 11][k / 11], saved.bytes + 4 * k, 4);
    expect_picture("a.png", {9, 11, 4, **turned}, 1);

    save_png("a.png", PNG_COLOR_TYPE_GRAY, 8, 0, false);
    add_to_png("a.png", "tRNS\0\0", 2, true);
    expect_refusal("a.png", "b.png", "tRNS: CRC error");

    saved = save_png("a.png", PNG_COLOR_TYPE_GRAY, 8, 0, false);
    add_to_png("a.png", "eXIfMM\0*\0\0\0\x08\0\0", 10, false); // an empty note
    expect_picture("a.png", saved, 0);
    size_t size = load("a.png");
    file_data[23]--; // its height, which leaves a row over
    png_save_uint_32(file_data + 29, crc32(0, file_data + 12, 17));
    save("a.png", file_data, size);
    expect_refusal("a.png", "b.png", "damaged");
    leave_folder("a.png", "");
}

struct JpegKind {
    J_COLOR_SPACE colours;
    int across, down; // the first component's samples for each of the others'
    bool is_progressive;
    int restart_interval;
};

// Saves a gentle slope of colour, and returns how it should look.
static Picture save_jpeg(const char *path, JpegKind kind)
{
    static unsigned char rgb[37][41][3];
    bool is_grey = kind.colours == JCS_GRAYSCALE;
    bool has_inks = kind.colours == JCS_CMYK || kind.colours == JCS_YCCK;
    FILE *file = fopen(path, "wb");
    jpeg_error_mgr errors;
    jpeg_compress_struct jpeg = {jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = 41, jpeg.image_height = 37, jpeg.input_components = 4;
    jpeg.in_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, kind.colours);
    jpeg_set_quality(&jpeg, 100, TRUE);
    for (int k = 0; k < jpeg.num_components; k++) {
        jpeg.comp_info[k].h_samp_factor = k == 0 ? kind.across : 1;
        jpeg.comp_info[k].v_samp_factor = k == 0 ? kind.down : 1;
    }
    jpeg.restart_interval = kind.restart_interval;
    if (kind.is_progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < 37; y++) {
        unsigned char pixels[41][4], *row = *pixels;
        for (int x = 0; x < 41; x++) {
            int black = pixels[x][3] = has_inks ? 200 - x : 255;
            for (int k = 0; k < 3; k++) {
                pixels[x][k] = x + y + (is_grey ? 0 : 80 * k);
                rgb[y][x][k] = pixels[x][k] * black / 255;
            }
        }
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
    return {41, 37, 3, **rgb};
}

TEST(every_kind_of_jpeg_is_read)
{
    const J_COLOR_SPACE spaces[] = {JCS_GRAYSCALE, JCS_RGB, JCS_YCbCr, JCS_CMYK,
                                    JCS_YCCK};
    const int samplings[][2] = {{1, 1}, {2, 2}, {1, 4}, {4, 1}, {3, 2}};
    enter_new_folder();
    for (J_COLOR_SPACE colours : spaces) {
        for (int k = 0; k < 10; k++) {
            const int *s = samplings[k / 2];
            TRYING("colours %d, sampled %d x %d", colours, s[0], s[1]);
            JpegKind kind = {colours, s[0], s[1], k % 2 == 1, k % 3};
            expect_picture("a.jpg", save_jpeg("a.jpg", kind), 4);
        }
    }
    leave_folder("a.jpg", "");
}

TEST(padding_in_a_jpeg_is_forgiven)
{
    const char *markers[] = {"\xff\xdb", "\xff\xda", "\xff\xd1", "\xff\xd9"};
    const unsigned char fillers[] = {0, ' ', 0xff};
    enter_new_folder();
    for (const char *marker : markers) {
        for (int k = 0; k < 12; k++) {
            unsigned char padding[40];
            int count = 3 + k / 3 * 11;
            TRYING("%d of %d before %x", count, fillers[k % 3],
                   marker[1] & 0xff);
            JpegKind kind = {JCS_YCbCr, 2, 2, k % 2 == 1, 2};
            Picture expected = save_jpeg("a.jpg", kind);
            memset(padding, fillers[k % 3], count);
            insert("a.jpg", find("a.jpg", marker), padding, count);
            expect_picture("a.jpg", expected, 4);
        }
    }
    leave_folder("a.jpg", "");
}

TEST(an_odd_header_is_forgiven_but_not_stray_pixels)
{
    enter_new_folder();
    Picture expected = save_jpeg("a.jpg", {JCS_YCbCr, 1, 1});
    size_t size = load("a.jpg"), scan = find("a.jpg", "\xff\xda");
    file_data[11] = 3;        // a version that does not exist
    file_data[scan + 12] = 0; // a field that only a progressive JPEG needs
    save("a.jpg", file_data, size);
    insert("a.jpg", size, "a trailer", 9);
    expect_picture("a.jpg", expected, 4);
    insert("a.jpg", size - 2, "these might have been pixels", 28);
    expect_refusal("a.jpg", "b.png", "extraneous bytes");
    leave_folder("a.jpg", "");
}

TEST(a_colour_profile_goes_with_the_pixels)
{
    // A header, an empty table, and noise that no compression can shorten.
    unsigned char profile[400] = {0, 0, 400 / 256, 400 % 256, 0, 0, 0, 0, 2};
    memcpy(profile + 12, "mntrRGB XYZ ", 13);
    memcpy(profile + 36, "acsp", 5);
    for (int at = 132; at < 400; at++)
        profile[at] = lrand48();
    enter_new_folder();
    Picture picture = {1, 1, 3, profile, profile, sizeof profile};
    ck_assert(write_picture("a.jpg", &picture));
    ck_assert_int_eq(run_filter("blur", "a.jpg", "b.png"), 0);
    Picture got = picture_in("b.png");
    ck_assert_uint_eq(got.profile_size, sizeof profile);
    ck_assert_mem_eq(got.profile, profile, sizeof profile);
    ck_assert(!keep_profile(&picture, profile + 1, 399));
    free_picture(got);
    leave_folder("a.jpg", "b.png");
}

TEST(a_missing_or_foreign_file_is_refused)
{
    enter_new_folder();
    expect_refusal("a.png", "b.png", "a.png: No such file");
    expect_refusal(".", "b.png", "not an ordinary file");
    save("a.png", "", 0);
    expect_refusal("a.png", "b.png", "is empty");
    save("a.png", "GIF89a", 6);
    expect_refusal("a.png", "b.png", "neither a PNG nor a JPEG");
    leave_folder("a.png", "");
}

TEST(a_damaged_file_is_refused)
{
    const char *names[] = {"a.png", "a.jpg"};
    for (const char *name : names) {
        enter_new_folder();
        free(save_noise(name, 40, 30, 3).bytes);
        size_t size = load(name);
        for (size_t kept = 4; kept < size - 20; kept += 1 + kept / 8) {
            save(name, file_data, kept);
            expect_refusal(name, "b.png", "damaged");
        }
        save(name, file_data, size - 1);
        expect_refusal(name, "b.png", "damaged");
        const size_t blanks[] = {size / 4, size / 2 - 2};
        for (size_t blanked : blanks) {
            memset(file_data + size - size / 2, 0, blanked);
            save(name, file_data, size);
            expect_refusal(name, "b.png", "damaged");
        }
        leave_folder(name, "");
    }
}

TEST(an_oversized_file_is_refused)
{
    enter_new_folder();
    free(save_noise("a.png", MAX_SIDE + 1, 1, 3).bytes);
    expect_refusal("a.png", "b.png", "65001 x 1 pixels is too large");
    size_t size = load("a.png");
    png_save_uint_32(file_data + 16, 2000000000); // its width, and a checksum
    png_save_uint_32(file_data + 29, crc32(0, file_data + 12, 17));
    save("a.png", file_data, size);
    expect_refusal("a.png", "b.png", "2000000000 x 1 pixels is too large");
    ck_assert_int_eq(truncate("a.png", MAX_MEGABYTES * 1000000 + 1), 0);
    expect_refusal("a.png", "b.png", "the limit is 1000 MB");

    free(save_noise("a.jpg", 8, 8, 3).bytes);
    size = load("a.jpg");
    char *frame = (char *)memmem(file_data, size, "\xff\xc0", 2);
    memset(frame + 5, 0x80, 4); // its height and width
    save("a.jpg", file_data, size);
    expect_refusal("a.jpg", "b.png", "32896 x 32896 pixels is too large");
    leave_folder("a.png", "a.jpg");
}

TEST(no_file_is_overwritten)
{
    enter_new_folder();
    free(save_noise("a.png", 9, 9, 3).bytes);
    Picture before, after;
    ck_assert(read_picture("a.png", &before) && before.bytes);
    save("b.png", "mine", 4);
    expect_refusal("a.png", "./a.png", "exists already");
    expect_refusal("a.png", "b.png", "exists already");
    ck_assert(read_picture("a.png", &after) && after.bytes);
    ck_assert_mem_eq(after.bytes, before.bytes, picture_bytes(&before));
    ck_assert_uint_eq(load("b.png"), 4);
    free(before.bytes), free(after.bytes);
    leave_folder("a.png", "b.png");
}

TEST(an_impossible_output_is_refused)
{
    enter_new_folder();
    Picture picture = save_noise("a.png", 99, 99, 4);
    expect_refusal("a.png", "b.gif", "must end in .png");
    expect_refusal("a.png", "b.jpg", "cannot be transparent");
    expect_refusal("a.png", "nowhere/b.png", "cannot be created");
    ck_assert_int_eq(run_filter("smudge", "a.png", "b.png"), 2);

    rlimit usual, nearly_full;
    getrlimit(RLIMIT_FSIZE, &usual);
    nearly_full = {20000, usual.rlim_max};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &nearly_full);
    bool written = write_picture("b.png", &picture);
    picture.channels = 3, nearly_full.rlim_cur = 5000;
    setrlimit(RLIMIT_FSIZE, &nearly_full);
    written |= write_picture("b.jpg", &picture);
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert(!written);
    free(picture.bytes);
    leave_folder("a.png", "");
}
