/* Options that are just a switch, a number, a range or a text. */
#ifndef BASE_PLAIN_OPTIONS_H
#define BASE_PLAIN_OPTIONS_H

#include "base/settings.h"

bool set_plain_option(struct settings *settings, const char *name, const char *value,
                      grundy_error *error);

/* Empties an option whose values add up, so that a call's own take the place of its game's. */
void forget_names(struct settings *settings, const char *name);

#endif
