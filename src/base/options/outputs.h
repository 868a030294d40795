/* The files that a caller is going to write, none of which the library will open to read. */
#ifndef BASE_OPTIONS_OUTPUTS_H
#define BASE_OPTIONS_OUTPUTS_H

#include <sys/types.h>

#include "base/error.h"

enum { MAX_OUTPUTS = 8 };

struct outputs {
    struct file_identity {
        dev_t device;
        ino_t inode;
    } files[MAX_OUTPUTS];
    size_t count;
};

/* `path` is "-" for standard output. */
bool outputs_add(struct outputs *outputs, const char *path, grundy_error *error);

/* Refuses an input that is one of them, under any name. `path` is NULL for standard input. */
bool outputs_spare(const struct outputs *outputs, const char *path, grundy_error *error);

#endif
