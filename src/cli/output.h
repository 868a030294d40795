/* Where results go: standard output, or a file that appears whole or not at all. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdio.h>

#include "base/error.h"

struct output {
    FILE *stream;
    const char *name;
    char *final_path, *temporary_path; /* NULL unless a regular file is being replaced */
    int errnum;                        /* of the first write that failed */
};

/* `path` is NULL or "-" for standard output. The output must be closed even if this fails. */
bool output_open(struct output *output, const char *path, grundy_error *error);

/* Keeps the file only if all went well. Passes on `succeeded`, unless a write failed. */
bool output_close(struct output *output, bool succeeded, grundy_error *error);

/* A failed write shows in `errnum`, and output_close reports it. */
grundy_write_fn output_write;
PRINTF_LIKE(2) void output_printf(struct output *output, const char *format, ...);
void output_flush(struct output *output);

/* Would one of two outputs replace or garble the other? */
bool outputs_clash(const char *path, const char *other_path);

/* Refuses to write over an input. Either path may be "-"; NULL is no input, or standard output. */
bool output_spares(const char *output_path, const char *input_path, grundy_error *error);

#endif
