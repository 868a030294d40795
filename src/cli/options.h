/* Each option is defined once; parsing and help follow from the table. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/cli.h"

struct option_spec {
    const char *name;
    char letter;          /* or 0 */
    const char *argument; /* NULL if it takes none; in brackets if that is optional */
    unsigned commands;
    const char *help;
    bool (*set)(struct invocation *invocation, const struct option_spec *spec, const char *value,
                grundy_error *error);
    size_t offset; /* of the field that `set` fills, for setters that serve several */
};

extern const struct option_spec option_specs[]; /* ends with a NULL name */

/* The option with the choices and help that it has in this command. */
struct option_spec option_in(const struct command *command, const struct option_spec *spec);

/* Such as "-j, --threads N". */
enum { OPTION_TERM_NBYTES = 100 };
void option_spell(char term[OPTION_TERM_NBYTES], const struct option_spec *spec);

/* Adds an option of the library, as if the command line ended with it. */
bool options_add(struct invocation *invocation, const char *name, const char *value,
                 grundy_error *error);

/* argv[0] is the command's name. */
bool options_parse(struct invocation *invocation, const struct command *command, int argc,
                   char **argv, grundy_error *error);

#endif
