// Chapter 17: show the tile and the split that are chosen for some shapes.
#include <stdio.h>

#include "sgemm.cu"

int main(void)
{
    using namespace any_shape;
    const int shapes[][3] = {
        {128, 128, 128},
        {1280, 1280, 1280},
        {16, 4096, 4096},
        {60000, 10, 784},
        {64, 64, 65536},
    };
    puts("    m     n     k       tile  parts  blocks");
    for (const int *shape : shapes) {
        Tiling tile = {};
        Plan plan = plan_tiles(shape[0], shape[1], shape[2], 132, &tile);
        printf("%5d %5d %5d  %3d x %3d  %5d  %6u\n", shape[0], shape[1],
               shape[2], tile.height, tile.width, plan.parts,
               plan.tiles * plan.parts);
    }
    return 0;
}
