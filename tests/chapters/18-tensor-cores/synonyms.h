// Chapter 18: other names by which a saved answer may know the chapter's code.
#define PATCH WARP_TILE
#define has_octets has_aligned_rows
#define start_slab start_tile
#define start_slabs start_k_tile
#define store_strip store_fragments
