#include "catalog/parsers/program_file.h"

#include "text/read/buffered.h"

struct program *program_read(const char *path, enum dialect dialect,
                             const struct settings *settings, grundy_error *error)
{
    struct program *program = NULL;
    struct source source;
    struct buffer store = {0};
    struct text text;
    if (source_open(&source, path, settings, error) &&
        whole_text_read(source, MAX_PROGRAM_MEBIBYTES, &store, &text, error))
        program = program_parse(path, text.bytes, text.nbytes, dialect, error);
    source_close(&source);
    buffer_free(&store);
    return program;
}
