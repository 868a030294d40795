/* File descriptors that the program inherits, in whatever mode its parent left them. */
#ifndef CLI_SYSTEM_DESCRIPTOR_H
#define CLI_SYSTEM_DESCRIPTOR_H

#include <stddef.h>

/* Writes every byte, waiting for room if need be. Returns 0 or an errno. Safe in a handler. */
int descriptor_write(int descriptor, const char *bytes, size_t nbytes);

/* The open descriptor that a path such as /dev/stderr or /dev/fd/3 stands for, or -1. */
int descriptor_named(const char *path);

#endif
