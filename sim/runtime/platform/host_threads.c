/* The host's threads take turns in the runtime. Kernels and host functions run
 * on whichever thread waits for them, so they may enter it again. */
#include <pthread.h>

#include "platform/platform.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local unsigned depth;

int sim_lock(void)
{
    if (depth++ == 0)
        pthread_mutex_lock(&lock);
    return 0;
}

void sim_unlock(int *unused UNUSED)
{
    if (--depth == 0)
        pthread_mutex_unlock(&lock);
}
