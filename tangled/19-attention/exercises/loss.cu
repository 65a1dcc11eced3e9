// Chapter 19, exercise: the loss of each row.
#include "../softmax.cu"

// Launched with a block of 256 threads for each row. answers[row] is the right
// column. Scores may be of any size, and others than that one may be masked.
__global__ void loss_kernel(const float *in, const int *answers, float *losses,
                            size_t cols)
{
    // Your code goes here.
}
