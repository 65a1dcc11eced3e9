#!/usr/bin/env bats
# Right answers that miss the point must fail, and other sensible ones must pass.
load exercise

# Usage: kernel NAME BODY. Fills in the starter.
kernel() {
    local starter
    starter=$(cat tangled/*/exercises/"$1".cu)
    echo "${starter/\/\/ Your code goes here*([^$'\n'])/"$2"}" >"work/$1.cu"
}
shopt -s extglob

@test "a transpose fails if it is uncoalesced or conflicted, and may swizzle" {
    kernel in_place 'size_t x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
        if (y >= x || x >= n) return;
        float upper = a[y * n + x];
        a[y * n + x] = a[x * n + y], a[x * n + y] = upper;'
    fails in_place 'sectors: *, and the budget is 6,500*work/in_place.cu:7:'
    answer in_place 's/\[33\]/[32]/g'
    fails in_place 'bank conflicts: *, and the budget is 0*work/in_place.cu:*\[x\]\[y\]'
    answer in_place 's/\[33\]/[32]/g; s/\[\([xy]\)\]\[[xy]\]/[\1][x ^ y]/'
    passes in_place
}

@test "a swizzle may rotate" {
    answer swizzle 's/(col ^ row)/(col + row) % 32/'
    passes swizzle
}

@test "shared memory fails where shuffles were asked for" {
    answer winner '/for (int distance/,+1c __shared__ float all[128]; all[threadIdx.x] = score; __syncwarp();\
        for (int k = 0; k < 32; k++) best = fmaxf(best, all[threadIdx.x / 32 * 32 + k]);'
    fails winner 'shared requests: *, and the budget is 0'
}

@test "streams that wait for one another fail, as does a fork with no join" {
    answer window 's/streams\[s\]/streams[0]/'
    fails window 'kernels in a row: 11,'
    answer fork '/hand_over(stream/{h;d}; /work(a/G'
    fails fork 'kernels in a row: 2,'
    answer fork '/hand_over(helper/d'
    fails fork cudaErrorStreamCaptureUnjoined
}

@test "a second pass over memory fails, and one pass with a shift passes" {
    local total='for (int gap = 16; gap; gap /= 2)
        sum += __shfl_xor_sync(~0u, sum, gap), squares += __shfl_xor_sync(~0u, squares, gap);'
    local pass="sum = squares = 0; for (unsigned i = threadIdx.x; i < columns; i += 32) {
        float x = in[i] - shift; sum += x, squares += x * x; } $total"
    local begin='in += blockIdx.x * columns; float shift = in[0], sum, squares;'
    local end='if (!threadIdx.x) variances[blockIdx.x] = (squares - sum * sum / columns) / columns;'
    kernel variance "$begin $pass $end"
    passes variance
    kernel variance "$begin $pass shift += sum / columns; $pass $end"
    fails variance 'sectors: *, and the budget is 1,300'
}

@test "an atomic for each sample fails" {
    kernel many_bins 'size_t i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) atomicAdd(&counts[in[i]], 1);'
    fails many_bins 'atomics: 2,048, and the budget is 320'
}

@test "a scan by one lane fails" {
    kernel balance 'float b = 0; for (size_t i = 0; !threadIdx.x && i < n; i++) balance[i] = b = rate[i] * b + deposit[i];'
    fails balance 'it is serial*sectors: 3,072'
}

@test "a stencil with no tile fails, as does a filter that is not separated" {
    answer life '/for (int k = ty/,/__syncthreads/d; /__shared__/d
        s/tile\[ty + 1\]\[tx + 1\]/in[y % height * width + x % width]/
        s|tile\[ty + k.*|in[(y + k / 3 - 1 + height) % height * width + (x + k % 3 - 1 + width) % width];|'
    fails life 'sectors: *, and the budget is 3,000'
    kernel separable 'int x = blockIdx.x * 32 + threadIdx.x;
        for (int y = blockIdx.y * 32 + threadIdx.y; y < min(height, blockIdx.y * 32 + 32) && x < width; y += 8) {
            float sum = 0;
            for (int v = max(y - 8, 0); v <= min(y + 8, height - 1); v++)
                for (int u = max(x - 8, 0); u <= min(x + 8, width - 1); u++)
                    sum += taps.down[v - y + 8] * taps.along[u - x + 8] * in[v * width + u];
            out[y * width + x] = sum; }'
    fails separable 'accesses by one thread: *, and the budget is 600'
}

@test "a product fails if it is not split, or reads its weights uncoalesced" {
    answer split_k 's/^    dim3 grid/parts = 1; &/'
    fails split_k 'accesses by one thread: *, and the budget is 400'
    kernel transposed 'naive<<<dim3(n / 32 + 1, m), 32>>>(d_a, d_w, d_c, n, k);'
    sed -i '2a __global__ void naive(const float *a, const float *w, float *c, size_t n, size_t k) {\
        size_t row = blockIdx.y, col = blockIdx.x * 32 + threadIdx.x; float sum = 0;\
        for (size_t p = 0; col < n && p < k; p++) sum += a[row * k + p] * w[col * k + p];\
        if (col < n) c[row * n + col] = sum; }' work/transposed.cu
    fails transposed 'sectors: *, and the budget is 20,000'
}

@test "a dot product fails if the products reach memory, or the host" {
    local end='return sum(d_products, n, d_out, d_scratch, stream);'
    local begin='size_t bytes = n * 4; float *d_products; cudaMalloc(&d_products, bytes);'
    kernel dot "$begin multiply<<<n / 256 + 1, 256>>>(d_a, d_b, d_products, n); $end"
    sed -i '2a __global__ void multiply(const float *a, const float *b, float *c, size_t n) {\
        size_t i = blockIdx.x * 256 + threadIdx.x; if (i < n) c[i] = a[i] * b[i]; }' work/dot.cu
    fails dot 'sectors: *, and the budget is 9,000'
    kernel dot "$begin static float a[50000], b[50000];
        cudaMemcpy(a, d_a, bytes, cudaMemcpyDefault), cudaMemcpy(b, d_b, bytes, cudaMemcpyDefault);
        for (size_t i = 0; i < n; i++) a[i] *= b[i];
        cudaMemcpy(d_products, a, bytes, cudaMemcpyDefault); $end"
    fails dot 'copies to the host and back: 1, and the budget is 0*work/dot.cu:*cudaMemcpy(a, d_a'
}

@test "a rod may be loaded a float at a time, but a loss may not read its row twice" {
    answer warp_rod 's/((const float4 \*)in)\[i\]/{in[4 * i], in[4 * i + 1], in[4 * i + 2], in[4 * i + 3]}/
        s/((float4 \*)out).*/out[4 * i] = h.x, out[4 * i + 1] = h.y, out[4 * i + 2] = h.z, out[4 * i + 3] = h.w;/'
    passes warp_rod
    answer loss 's/^    Tally mine.*/&\n    for (size_t i = threadIdx.x; i < cols; i += 256) mine.max = fmaxf(mine.max, in[i]);/'
    fails loss 'sectors: *, and the budget is 1,900'
}
