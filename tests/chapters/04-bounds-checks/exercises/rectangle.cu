// Chapter 4: the test for the rectangle exercise.
#include "../../common/arrays.h"

#include <rectangle.cu>

// The image has a margin of whole rows above it and below it.
static void check_rectangle(int width, int height, int left, int top, int cols,
                            int rows, dim3 threads)
{
    TRYING("left %d, top %d, cols %d and rows %d, in an image %d by %d", left,
           top, cols, rows, width, height);
    const int margin = 32 * width;
    const int room = margin + width * height + margin;
    float *expected = random_floats_between(room, 1, -9, 9);
    float *d_room = upload(expected, room);
    dim3 blocks((cols - 1) / threads.x + 1, (rows - 1) / threads.y + 1);
    paint_kernel<<<blocks, threads>>>(d_room + margin, width, height, left, top,
                                      cols, rows);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (x >= left && x - left < cols && y >= top && y - top < rows)
                expected[margin + y * width + x] = 1;
    float *got = download(d_room, room);
    int at = first_difference(got, expected, room, 0);
    ck_assert_msg(at == room, "the pixel at x = %d, y = %d is %g, not %g",
                  at % width, at / width - margin / width, got[at],
                  expected[at]);
    cudaFree(d_room), free(expected), free(got);
}

TEST(only_the_rectangle_is_painted)
{
    const int corners[] = {3, 0, -5, 22, 36}, sides[] = {1, 17, 16, 15};
    for (int side : sides)
        for (int left : corners)
            for (int top : corners)
                check_rectangle(37, 23, left, top, side, 18 - side, {16, 16});
    for (int left = -40; left <= 10; left += 10)
        for (int top = -20; top <= 50; top += 14)
            check_rectangle(9, 41, left, top, 35, 10, {32, 4});
    check_rectangle(9, 41, -2, -3, 13, 50, {8, 8});
}

// counted: a square of 16 by 16
// most: 8 accesses by one thread: give each thread one pixel
COUNTED_TEST(the_work_is_shared)
{
    check_rectangle(37, 23, 3, 3, 16, 16, {16, 16});
}
