/* libgrundy: who wins an impartial game, with what Grundy value, and by which move. */
#ifndef GRUNDY_H
#define GRUNDY_H

#include <stddef.h>
#include <stdint.h>

#define GRUNDY_VERSION "1.0.0"

typedef enum {
    GRUNDY_OK = 0,
    GRUNDY_BAD_ARGUMENT = 1, /* a GAME text, an option or a position is malformed */
    GRUNDY_BAD_INPUT = 2,    /* a query or rule file is malformed */
    GRUNDY_OUT_OF_REACH = 3, /* neither a proof nor a table within the budget has the answer */
    GRUNDY_SYSTEM_ERROR = 4  /* memory ran out, or a read or write failed */
} grundy_status;

typedef struct {
    grundy_status status;
    uint64_t line, column; /* from 1, columns in bytes; 0 when the error has no place */
    char message[1024];    /* "FILE:LINE:COLUMN: what is wrong; what to do" */
} grundy_error;

/* Receives the answers, in order. Returns 0, or an errno value that stops the evaluation. */
typedef int grundy_write_fn(void *context, const char *bytes, size_t nbytes);

#endif
