/* Starts another program. */
#ifndef BASE_CHILD_H
#define BASE_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

/* `streams` become its first three descriptors; -1 keeps ours. Returns 0 or an errno. */
int child_start(char *const *arguments, const int streams[3], bool has_own_group, pid_t *child);

#endif
