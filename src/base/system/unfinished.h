/* For each system's own handlers. */
#pragma once

/* Safe in a signal handler. */
void delete_unfinished(void);
/* From now on, an interruption calls delete_unfinished before it ends the process. */
void catch_interruptions(void);
