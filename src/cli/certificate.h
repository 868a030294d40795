/* The file that --certificate names. It is not opened until there is something to write. */
#ifndef CLI_CERTIFICATE_H
#define CLI_CERTIFICATE_H

#include "cli/cli.h"
#include "cli/system/output.h"

struct certificate {
    const char *path; /* NULL if none is wanted */
    struct output output;
    bool is_open, failed;
    grundy_error error;
};

/* Refuses the file that the report goes to. */
bool certificate_check_path(const struct invocation *invocation, grundy_error *error);

grundy_output certificate_output(struct certificate *certificate);

/* Gives the command's exit status. */
enum exit_status certificate_close(struct certificate *certificate, bool succeeded, bool is_proved,
                                   grundy_error *error);

#endif
