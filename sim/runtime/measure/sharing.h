/* What tallies.c passes on to sharing.c. */
#ifndef SIM_SHARING_H
#define SIM_SHARING_H

struct access;

void sim_share_step(const void *code);
void sim_share_access(const struct access *access);
void sim_share_print(const void *code);

#endif
