// Chapter 18, exercise: swizzle a tile whose rows have 32 numbers.
__host__ __device__ unsigned narrow_place(unsigned row, unsigned col)
{
    return row * 32 + col; // Change this.
}
