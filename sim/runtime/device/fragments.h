/* Where a fragment's elements lie; sim_fragments.h gives the general scheme. */
#ifndef SIM_RUNTIME_FRAGMENTS_H
#define SIM_RUNTIME_FRAGMENTS_H

#include "device/access.h"
#include "sim_fragments.h"

enum { PIECE_LINES = 8, LINE_LANES = 4, MOST_REGISTERS = 8 };

/* A place in a fragment: which line, and how far along it. */
struct spot {
    unsigned line, along;
};

/* Every lane's registers, as they travel: two at a time. */
struct gathered {
    unsigned long long pairs[MOST_REGISTERS / 2][WARP_SIZE];
};

/* A warp's call, as the reports name it. */
struct matrix_call {
    const char *function;
    const void *code;
};

void sim_gather_registers(struct matrix_call call, const void *registers,
                          unsigned count, struct gathered *all);

static inline unsigned register_of(const struct gathered *all, unsigned lane,
                                   unsigned index)
{
    return (unsigned)(all->pairs[index / 2][lane] >> index % 2 * 32);
}

static inline unsigned element_bytes(struct sim_fragment fragment)
{
    return fragment.element == SIM_HALF || fragment.element == SIM_BFLOAT16 ? 2
                                                                            : 4;
}

/* How many neighbours in a line one lane has. */
static inline unsigned run_length(struct sim_fragment fragment)
{
    return fragment.element == SIM_TF32 ? 1 : 2;
}

/* The hardware makes an 8 x 32 product as its transpose, which is 32 x 8. */
static inline bool lines_are_rows(struct sim_fragment fragment)
{
    return fragment.role == SIM_SUM ? fragment.m >= fragment.n
                                    : fragment.role == SIM_OPERAND_A;
}

static inline struct spot extent_of(struct sim_fragment fragment)
{
    bool rows = lines_are_rows(fragment);
    unsigned across = rows ? fragment.n : fragment.m;
    return (struct spot){rows ? fragment.m : fragment.n,
                         fragment.role == SIM_SUM ? across : fragment.k};
}

static inline unsigned piece_count(struct sim_fragment fragment)
{
    struct spot extent = extent_of(fragment);
    return extent.line * extent.along / WARP_SIZE / run_length(fragment);
}

/* The order is that of mma.sync, whose A and sum take 16 lines at a time, and
 * whose B takes 8. */
static inline struct spot piece_corner(struct sim_fragment fragment,
                                       unsigned piece)
{
    struct spot extent = extent_of(fragment);
    unsigned length = LINE_LANES * run_length(fragment),
             in_line = extent.along / length;
    bool is_narrow = extent.line == PIECE_LINES ||
                     (fragment.role == SIM_OPERAND_B && extent.line == 16);
    unsigned stacked = is_narrow ? 1 : 2;
    return (struct spot){
        (piece % stacked + piece / (stacked * in_line) * stacked) * PIECE_LINES,
        piece / stacked % in_line * length};
}

/* The first of a lane's elements in a piece. */
static inline struct spot lane_spot(struct sim_fragment fragment,
                                    unsigned piece, unsigned lane)
{
    struct spot corner = piece_corner(fragment, piece);
    return (struct spot){corner.line + lane / LINE_LANES,
                         corner.along +
                             lane % LINE_LANES * run_length(fragment)};
}

#endif
