// Chapter 18: choose a tile, and a split of k, for the card and the shape.
#ifndef PLANS_CUH
#define PLANS_CUH

#include <math.h>

#include "pipelined_gemm.cuh"
#ifdef WITH_PTX
#include "wgmma_gemm.cuh"
#endif

typedef cudaError_t Launcher(Product, Split, int sms, cudaStream_t);

typedef struct {
    int height, width, cluster, shared_bytes;
    bool is_wgmma;
    Launcher *launch;
} Tiling;

template <int HEIGHT, int WIDTH, int WARP_HEIGHT, int WARP_WIDTH, int STAGES>
static constexpr Tiling pipelined()
{
    return {HEIGHT, WIDTH, 1, 2 * STAGES * (HEIGHT + WIDTH) * DEPTH, false,
            launch_pipelined<HEIGHT, WIDTH, WARP_HEIGHT, WARP_WIDTH, STAGES>};
}

#ifdef WITH_PTX
template <int HEIGHT, int WIDTH, int CLUSTER>
static constexpr Tiling ring()
{
    return {HEIGHT, WIDTH, CLUSTER, sizeof(Ring<HEIGHT, WIDTH>), true,
            launch_wgmma<HEIGHT, WIDTH, CLUSTER>};
}
#endif

typedef struct {
    int device, sms, shared_bytes;
    bool has_wgmma;
} Card;

static bool can_run(Card card, Tiling tile)
{
    return tile.shared_bytes <= card.shared_bytes &&
           (card.has_wgmma || !tile.is_wgmma);
}

static Card examine_card(void)
{
    Card card = {};
    cudaGetDevice(&card.device);
    cudaDeviceGetAttribute(&card.sms, cudaDevAttrMultiProcessorCount,
                           card.device);
    cudaDeviceGetAttribute(&card.shared_bytes,
                           cudaDevAttrMaxSharedMemoryPerBlockOptin,
                           card.device);
#ifdef WITH_PTX
    card.has_wgmma = has_wgmma();
#endif
    return card;
}

static const Tiling TILINGS[] = {
    // height, width, the warp tile's height and width, and stages
    pipelined<16, 32, 16, 16, 8>(),
    pipelined<32, 16, 16, 16, 8>(),
    pipelined<32, 32, 16, 16, 8>(),
    pipelined<64, 64, 32, 32, 4>(),
    pipelined<64, 128, 32, 64, 4>(),
    pipelined<128, 128, 64, 64, 3>(),
    pipelined<128, 256, 64, 64, 3>(),
#ifdef WITH_PTX
    // height, width, and blocks in a cluster
    ring<64, 64, 1>(),
    ring<64, 128, 1>(),
    ring<128, 64, 1>(),
    ring<64, 128, 2>(),
    ring<128, 128, 2>(),
    ring<128, 192, 2>(),
    ring<128, 256, 2>(),
#endif
};

static double estimate(Tiling tile, double tiles, int share, Product job,
                       int sms)
{
    double parts = pieces(job.k, share), area = tile.height * tile.width;
    double copies = tile.height + 1.0 * tile.width / tile.cluster;
    double step = area / (tile.is_wgmma ? 2048 : 1024) + copies / 48 + 3;
    double working = ceil(tiles * parts / sms) * share * step;
    double reading = 0.35 * job.k * (1.0 * job.m + job.n) / sms;
    double starting = tile.is_wgmma ? 200 : 0;
    double adding = parts > 1 ? 5000 + 0.7 * parts * job.m * job.n / sms : 0;
    return starting + hypot(working, reading) + adding;
}

typedef struct {
    Launcher *launch;
    int share;
} Plan;

static int share_of(int k, int parts, int step)
{
    return pieces(pieces(k, step), max(parts, 1)) * step;
}

static Plan plan_tiles(Product job, Card card)
{
    Plan best = {};
    double least = INFINITY;
    for (Tiling tile : TILINGS) {
        if (!can_run(card, tile))
            continue;
        double tiles = pieces(job.m, tile.cluster * tile.height) * tile.cluster;
        tiles *= pieces(job.n, tile.width);
        // Blocks for each SM. There is room for only one ring.
        for (int each = 0; each <= (tile.is_wgmma ? 1 : 2); each++) {
            int share = share_of(job.k, each * card.sms / tiles, DEPTH);
            double time = estimate(tile, tiles, share, job, card.sms);
            if (time < least)
                best = {tile.launch, share}, least = time;
        }
    }
    return best;
}

#endif
