/* A file that is written under a temporary name, and takes its own only when it is whole. */
#ifndef CLI_SYSTEM_REPLACEMENT_H
#define CLI_SYSTEM_REPLACEMENT_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

#include "base/buffer.h"

struct replacement {
    char *final_path, *temporary_path; /* NULL unless it is open */
    int descriptor;
    off_t nbytes;       /* written */
    struct buffer step; /* gathered for the next write */
    pthread_t syncer;   /* syncs what has been written, while the work goes on */
    bool has_syncer;
    atomic_bool is_syncing;
    int sync_errnum;
};

/* Returns the descriptor to write to, or -1 with errno. `old` is NULL for a new file. */
int replacement_open(struct replacement *file, const char *path, const struct stat *old);

/* Returns 0 or an errno. Storing starts early, so that closing has little left to wait for. */
int replacement_write(struct replacement *file, const char *bytes, size_t nbytes);

/* Returns 0 or an errno. Unless the file is kept, nothing is left of it. */
int replacement_close(struct replacement *file, bool keep);

#endif
