#ifndef BASE_CHOOSE_NAME_H
#define BASE_CHOOSE_NAME_H

#include "base/error.h"

/* Finds `value` in a list of names, or fails with a message that shows the list. */
bool choose_name(const char *option, const char *value, const char *const *names, unsigned *index,
                 grundy_error *error);

#endif
