#include "cli/terminal.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/machine.h"
#include "cli/descriptor.h"

#define ERASE_LINE "\r\033[K"

enum { MAX_MESSAGE_NBYTES = 4096 };

static const double first_delay_seconds = 1.0;
static const double interval_seconds = 0.2;

/* One thread may report progress while another writes results. */
static pthread_mutex_t screen = PTHREAD_MUTEX_INITIALIZER;
static double next_progress_seconds;
static bool progress_shown;
static bool results_end_mid_line; /* where a progress line would erase them */

/* Nothing useful can be done when standard error itself fails. */
static void put(const char *text)
{
    (void)descriptor_write(STDERR_FILENO, text, strlen(text));
}

static void erase_progress(void)
{
    if (progress_shown)
        put(ERASE_LINE);
    progress_shown = false;
}

void terminal_put(const char *text)
{
    pthread_mutex_lock(&screen);
    erase_progress();
    put(text);
    pthread_mutex_unlock(&screen);
}

void terminal_clear_progress(void)
{
    terminal_put("");
}

int terminal_write_results(int descriptor, const char *bytes, size_t nbytes)
{
    pthread_mutex_lock(&screen);
    erase_progress();
    int errnum = descriptor_write(descriptor, bytes, nbytes);
    if (nbytes > 0)
        results_end_mid_line = bytes[nbytes - 1] != '\n';
    pthread_mutex_unlock(&screen);
    return errnum;
}

/* In one write, so that the lines of runs that share a log stay apart. */
void terminal_say(const char *text)
{
    char line[MAX_MESSAGE_NBYTES + sizeof "grundy: \n"];
    snprintf(line, sizeof line, "grundy: %.*s\n", MAX_MESSAGE_NBYTES, text);
    terminal_put(line);
}

static void note(void *context, const char *text)
{
    (void)context;
    terminal_say(text);
}

static void show_progress(const char *task, uint64_t done, uint64_t total)
{
    char share[64] = "";
    if (total)
        snprintf(share, sizeof share, " of %" PRIu64 " (%.0f%%)", total,
                 100.0 * (double)done / (double)total);
    char line[256];
    snprintf(line, sizeof line, ERASE_LINE "grundy: %s: %" PRIu64 "%s", task, done, share);
    put(line);
    progress_shown = true;
}

static void progress(void *context, const char *task, uint64_t done, uint64_t total)
{
    (void)context;
    /* Work should not wait for the screen. */
    if (pthread_mutex_trylock(&screen) != 0)
        return;
    double now = machine_seconds();
    if (now >= next_progress_seconds && !results_end_mid_line) {
        next_progress_seconds = now + interval_seconds;
        show_progress(task, done, total);
    }
    pthread_mutex_unlock(&screen);
}

grundy_observer terminal_observer(void)
{
    next_progress_seconds = machine_seconds() + first_delay_seconds;
    return (grundy_observer){note, isatty(STDERR_FILENO) ? progress : NULL, NULL};
}
