/* A proved formula as JSON, with all that another program needs to prove it again. */
#ifndef OUTPUT_CERTIFICATE_H
#define OUTPUT_CERTIFICATE_H

#include <stdio.h>

#include "games/vector/formula.h"

bool certificate_write(FILE *stream, const char *name, const struct vector_rules *rules,
                       const struct formula *formula, grundy_error *error);

#endif
