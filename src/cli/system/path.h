#ifndef CLI_SYSTEM_PATH_H
#define CLI_SYSTEM_PATH_H

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* Up to and including the last slash. */
static inline int path_folder_nbytes(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static inline const char *path_last_name(const char *path)
{
    return path + path_folder_nbytes(path);
}

static inline const char *path_folder(char folder[PATH_MAX], const char *path)
{
    snprintf(folder, PATH_MAX, "%.*s.", path_folder_nbytes(path), path);
    return folder;
}

#endif
