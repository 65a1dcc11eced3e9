// Chapter 17: other names by which a saved answer may know the chapter's code.
#define PATCH THREAD_TILE
#define read_quads read_vectors
#define dealt interleaved
