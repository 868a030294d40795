#include <errno.h>
#include <strings.h>
#include <sys/wait.h>

#include "base/child.h"
#include "cli/job.h"

/* "png", "svg" or NULL. */
static const char *format_of(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return !dot ? NULL : !strcasecmp(dot, ".png") ? "png" : !strcasecmp(dot, ".svg") ? "svg" : NULL;
}

static int write_script(void *script, const char *bytes, size_t nbytes)
{
    return fwrite(bytes, 1, nbytes, script) == nbytes ? 0 : errno;
}

/* No shell is used. `package` provides the program. */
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
static bool run_plotter(char *const *arguments, const char *package, FILE *script,
                        struct output *output, grundy_error *error)
{
    FILE *picture = ferror(script) || fseek(script, 0, SEEK_SET) ? NULL : tmpfile();
    if (!picture)
        return fail_system(error, errno, "write", "a temporary file");
    bool drawn = draw(arguments, package, script, picture, error) && copy(picture, output, error);
    (void)fclose(picture);
    return drawn;
}

static enum exit_status work(struct job *job, grundy_error *error)
{
    const char *format = format_of(job->invocation->output_path);
    FILE *script = tmpfile();
    if (!script)
        return exit_status_of(fail_system(error, errno, "write", "a temporary file"));
    char *const dot[] = {"dot", *format == 's' ? "-Tsvg" : "-Tpng", NULL};
    char *const gnuplot[] = {"gnuplot", "--default-settings", "/dev/stdin", NULL};
    grundy_plotter plotter = GRUNDY_GNUPLOT;
    bool drawn =
        !grundy_write_plot(job->game, (const char *const[]){"format", format, NULL},
                           (grundy_output){write_script, script}, &plotter, error) &&
        (plotter == GRUNDY_DOT ? run_plotter(dot, "graphviz", script, &job->output, error)
                               : run_plotter(gnuplot, "gnuplot-nox", script, &job->output, error));
    (void)fclose(script);
    return exit_status_of(drawn);
}

static enum exit_status run(struct invocation *invocation, grundy_error *error)
{
    if (!format_of(invocation->output_path))
        return exit_status_of(
            fail(error, GRUNDY_BAD_ARGUMENT, "name the picture with -o FILE.png or -o FILE.svg"));
    return job_run(invocation, work, error);
}

const struct command plot_command = {
    .name = "plot",
    .operands = "GAME -o FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Draw the values as a PNG or SVG picture.",
    .example = "grundy plot kayles -o kayles.png",
    .narrowings = {{"print", "outcome|grundy", "what to draw (grundy)"}},
    .run = run,
};
