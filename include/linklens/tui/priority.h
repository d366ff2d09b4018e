/* Being first in line for a core when a key arrives. */
#ifndef LINKLENS_TUI_PRIORITY_H
#define LINKLENS_TUI_PRIORITY_H

/* Asks for the shortest time slice for the calling thread. Linux then lets it interrupt a computing
 * thread at once, not up to 4 ms later; its share of the processor stays the same. Threads that it
 * starts afterwards would inherit this. */
void priority_favour_wakeups(void);

#endif
