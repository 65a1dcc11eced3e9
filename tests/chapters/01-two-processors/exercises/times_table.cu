// Chapter 1: the test for the times table exercise.
#include "../capture.h"

#include <times_table.cu>

static void check_table(unsigned rows, unsigned columns)
{
    TRYING("rows = %u and columns = %u", rows, columns);
    start_capture();
    cudaError_t status = print_times_table(rows, columns);
    FILE *printed = end_capture();
    ck_assert_msg(!status, "it returned %s", cudaGetErrorName(status));

    char *seen = (char *)calloc(rows * columns, 1);
    unsigned row, column, product, lines = 0;
    while (fscanf(printed, "%u x %u = %u", &row, &column, &product) == 3) {
        ck_assert_msg(row - 1 < rows && column - 1 < columns,
                      "%u x %u is outside the table", row, column);
        ck_assert_msg(product == row * column, "%u x %u is %u, not %u", row,
                      column, product, row * column);
        ck_assert_msg(!seen[(row - 1) * columns + column - 1]++,
                      "%u x %u is printed twice", row, column);
        int end = fgetc(printed);
        while (end == ' ' || end == '\t' || end == '\r')
            end = fgetc(printed);
        ck_assert_msg(end == '\n', "%u x %u is not alone on a line", row,
                      column);
        lines++;
    }
    ck_assert_msg(lines == rows * columns, "got %u of the table's %u lines",
                  lines, rows * columns);
    free(seen), fclose(printed);
}

TEST(every_product_is_printed_once)
{
    check_table(1, 1);
    check_table(31, 2);
    check_table(3, 33);
    check_table(12, 12);
    check_table(2, 500);
    check_table(1, 1024);
    check_table(1024, 1);
}

// counted: 12 rows and 12 columns
// most: 1 prints by one thread: use no loops, and give each line a thread
// most: 1 kernel in a row: use no loops, and launch all the threads at once
COUNTED_TEST(the_work_is_shared)
{
    check_table(12, 12);
}
