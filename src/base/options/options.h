/* Each option is one row. The library's settings, and the command's parsing and help, follow. */
#ifndef BASE_OPTIONS_OPTIONS_H
#define BASE_OPTIONS_OPTIONS_H

#include "base/settings.h"

struct given;

struct option_spec {
    const char *name;
    const char *argument; /* NULL if it takes none; in brackets if that is optional */
    const char *commands; /* "a|b", or "!a|b" for all others; NULL if only the library has it */
    const char *help;
    bool (*set)(struct given given, grundy_error *error); /* NULL if only the command has it */
    size_t offset, nbytes; /* of the field that `set` fills, for setters that serve several */
    const char *choices;   /* all of them, if `argument` shows only some */
    char letter;           /* or 0 */
    bool shapes_tables;    /* so a game takes it once, when it is opened */
};

enum { MAX_OPTION_SPECS = 96 };

extern const struct option_spec option_specs[]; /* the command's come first; a NULL name ends it */

bool option_is_for(const struct option_spec *spec, const char *command);

/* Where the word stands in a list such as "a|b", from 0; or -1. */
int index_among(const char *word, const char *list);

/* The same, but it fails with a message that shows the list. */
bool choose_name(const char *option, const char *value, const char *list, unsigned *index,
                 grundy_error *error);

bool refuse_value(const char *option, const char *value, const char *wanted, grundy_error *error);

/* `name` is an option's long name without its dashes. */
bool settings_set(struct settings *settings, const char *name, const char *value,
                  grundy_error *error);

/* Sets a list of options, as grundy.h has them. A call's own take the place of its game's. */
enum occasion { AT_OPENING, AT_A_CALL };
bool settings_set_all(struct settings *settings, const char *const *options, enum occasion occasion,
                      grundy_error *error);

#endif
