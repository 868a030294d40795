#include <errno.h>
#include <strings.h>

#include "cli/drawing.h"
#include "cli/with_game.h"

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
        (plotter == GRUNDY_DOT ? drawing_run(dot, "graphviz", script, &job->output, error)
                               : drawing_run(gnuplot, "gnuplot-nox", script, &job->output, error));
    (void)fclose(script);
    return exit_status_of(drawn);
}

static enum exit_status run(const struct invocation *invocation, grundy_error *error)
{
    if (!format_of(invocation->output_path))
        return exit_status_of(
            fail(error, GRUNDY_BAD_ARGUMENT, "name the picture with -o FILE.png or -o FILE.svg"));
    return with_game(invocation, work, error);
}

const struct command plot_command = {
    .name = "plot",
    .bit = PLOT,
    .operands = "GAME -o FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Draw the values as a PNG or SVG picture.",
    .example = "grundy plot kayles -o kayles.png",
    .narrowings = {{"print", "outcome|grundy", "what to draw (grundy)"}},
    .run = run,
};
