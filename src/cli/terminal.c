#include "cli/terminal.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const double first_delay_seconds = 1.0;
static const double interval_seconds = 0.2;

static double next_progress_seconds;
static bool progress_shown;

/* Nothing useful can be done when standard error itself fails, so these writes go unchecked. */
void terminal_clear_progress(void)
{
    if (progress_shown)
        (void)fputs("\r\033[K", stderr);
    progress_shown = false;
}

void terminal_say(const char *text)
{
    terminal_clear_progress();
    (void)fprintf(stderr, "grundy: %s\n", text);
}

static void note(void *context, const char *text)
{
    (void)context;
    terminal_say(text);
}

static void progress(void *context, const char *task, uint64_t done, uint64_t total)
{
    (void)context;
    double now = machine_seconds();
    if (now < next_progress_seconds)
        return;
    next_progress_seconds = now + interval_seconds;
    progress_shown = true;
    if (total)
        (void)fprintf(stderr, "\r\033[Kgrundy: %s: %" PRIu64 " of %" PRIu64 " (%.0f%%)", task, done,
                      total, 100.0 * (double)done / (double)total);
    else
        (void)fprintf(stderr, "\r\033[Kgrundy: %s: %" PRIu64, task, done);
}

grundy_observer terminal_observer(void)
{
    next_progress_seconds = machine_seconds() + first_delay_seconds;
    return (grundy_observer){note, isatty(STDERR_FILENO) ? progress : NULL, NULL};
}
