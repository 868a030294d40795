#include "cli/drawing.h"

#include <errno.h>
#include <sys/wait.h>

#include "cli/system/child.h"

static bool draw(char *const *arguments, const char *package, FILE *script, FILE *picture,
                 grundy_error *error)
{
    pid_t child = 0;
    int status = 0;
    int errnum =
        child_start(arguments, (const int[]){fileno(script), fileno(picture), -1}, false, &child);
    if (errnum == ENOENT)
        return fail(error, GRUNDY_SYSTEM_ERROR,
                    "this picture is drawn by %s, which is not installed; on Debian, install %s",
                    *arguments, package);
    if (errnum || waitpid(child, &status, 0) < 0)
        return fail_system(error, errnum ? errnum : errno, "run", *arguments);
    return status == 0 ||
           fail(error, GRUNDY_SYSTEM_ERROR, "%s could not draw the picture", *arguments);
}

static bool copy(FILE *picture, struct output *output, grundy_error *error)
{
    char bytes[BUFSIZ];
    rewind(picture);
    for (size_t nbytes = 0; (nbytes = fread(bytes, 1, sizeof bytes, picture)) > 0;)
        output_write(output, bytes, nbytes);
    return !ferror(picture) || fail_system(error, errno, "read", "a temporary file");
}

/* The picture passes through a file of ours, so that a failed write to the output is noticed. */
bool drawing_run(char *const *arguments, const char *package, FILE *script, struct output *output,
                 grundy_error *error)
{
    FILE *picture = ferror(script) || fseek(script, 0, SEEK_SET) ? NULL : tmpfile();
    if (!picture)
        return fail_system(error, errno, "write", "a temporary file");
    bool drawn = draw(arguments, package, script, picture, error) && copy(picture, output, error);
    (void)fclose(picture);
    return drawn;
}
