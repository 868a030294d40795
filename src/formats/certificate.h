/* A proved formula as JSON, with all that another program needs to prove it again. */
#ifndef FORMATS_CERTIFICATE_H
#define FORMATS_CERTIFICATE_H

#include <stdio.h>

#include "games/vector_formula.h"

bool certificate_write(FILE *stream, const char *name, const struct vector_rules *rules,
                       const struct formula *formula, grundy_error *error);

#endif
