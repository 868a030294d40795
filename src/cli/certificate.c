#include "cli/certificate.h"

#include <errno.h>

#include "cli/system/terminal.h"

bool certificate_check_path(const struct invocation *invocation, grundy_error *error)
{
    const char *path = invocation->certificate_path;
    return !path || !outputs_clash(path, invocation->output_path) ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "the certificate and the report need a file each; name another for one of them");
}

static int write_certificate(void *context, const char *bytes, size_t nbytes)
{
    struct certificate *certificate = context;
    if (!certificate->is_open)
        certificate->failed =
            !output_open(&certificate->output, certificate->path, &certificate->error);
    certificate->is_open = true;
    return certificate->failed ? EIO : output_write(&certificate->output, bytes, nbytes);
}

grundy_output certificate_output(struct certificate *certificate)
{
    return (grundy_output){certificate->path ? write_certificate : NULL, certificate};
}

enum exit_status certificate_close(struct certificate *certificate, bool succeeded, bool is_proved,
                                   grundy_error *error)
{
    if (certificate->failed)
        *error = certificate->error;
    if (certificate->is_open)
        succeeded = output_close(&certificate->output, succeeded, error);
    if (succeeded && certificate->path && !is_proved) {
        grundy_error note;
        fail(&note, GRUNDY_OK, "nothing is proved, so %s is not written", certificate->path);
        terminal_say(note.message);
    }
    return succeeded && !is_proved ? EXIT_NO : exit_status_of(succeeded);
}
