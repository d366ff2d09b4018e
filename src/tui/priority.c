#include "linklens/tui/priority.h"

#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { NORMAL_POLICY = 0, SHORTEST_SLICE_NANOSECONDS = 100000 };

/* As in sched_setattr(2), which the C library does not wrap. */
typedef struct {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t runtime, deadline, period;
} Scheduling;

void priority_favour_wakeups(void)
{
    Scheduling scheduling = {0};
    if (syscall(SYS_sched_getattr, 0, &scheduling, sizeof scheduling, 0) != 0 ||
        scheduling.policy != NORMAL_POLICY)
        return;
    scheduling.runtime = SHORTEST_SLICE_NANOSECONDS;
    syscall(SYS_sched_setattr, 0, &scheduling, 0);
}
