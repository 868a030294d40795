#include "cli/input.h"

#include <string.h>

bool input_open(struct source *source, const char *path, grundy_error *error)
{
    *source = (struct source){.name = "<stdin>", .stream = stdin};
    return !strcmp(path, "-") || source_open(source, path, error);
}
