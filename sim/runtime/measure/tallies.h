/* What the rest of the runtime tells tallies.c, for SIM_COUNTS. */
#ifndef SIM_TALLIES_H
#define SIM_TALLIES_H

#include "engine/engine.h"

struct launch;
struct request;
struct site;

bool sim_wants_tallies(void);
void sim_tally_launch(const struct launch *launch);
void sim_tally_step(const void *code);
void sim_tally_access(const struct site *site);
void sim_tally_request(const struct request *request, unsigned transactions);
void sim_tally_chain(const void *site, uint64_t kernels);
void sim_tally_crossing(const void *site, bool is_to_device);
void sim_write_tallies(void);

#endif
