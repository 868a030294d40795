/* Where results go: standard output, or a file that appears whole or not at all. */
#ifndef CLI_SYSTEM_OUTPUT_H
#define CLI_SYSTEM_OUTPUT_H

#include <stdio.h>

#include "base/buffer.h"
#include "base/error.h"
#include "cli/system/replacement.h"

struct output {
    const char *name;
    int descriptor;
    bool is_inherited;              /* the descriptor, which then stays open */
    bool may_share_screen;          /* with the progress line: it is a terminal or a pipe */
    struct replacement replacement; /* open if a regular file is being replaced */
    struct buffer text;             /* from output_printf */
    int errnum;                     /* of the first write that failed */
};

/* `path` is NULL or "-" for standard output. The output must be closed even if this fails. */
bool output_open(struct output *output, const char *path, grundy_error *error);

/* Keeps the file only if all went well. Passes on `succeeded`, unless a write failed. */
bool output_close(struct output *output, bool succeeded, grundy_error *error);

/*
 * output_write passes its bytes on at once, and output_printf keeps them for the end. A failed
 * write shows in `errnum`, and output_close reports it.
 */
grundy_write_fn output_write;
PRINTF_LIKE(2) void output_printf(struct output *output, const char *format, ...);

static inline grundy_output output_of(struct output *output)
{
    return (grundy_output){output_write, output};
}

/* Gathers what is written, with a NUL after it. */
grundy_output output_to_text(struct buffer *text);

/* Would one of two outputs replace or garble the other? */
bool outputs_clash(const char *path, const char *other_path);

/* Writes a whole file. */
bool output_save(const char *path, const char *text, grundy_error *error);

#endif
