#include "cli/system/terminal.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/machine.h"
#include "cli/system/descriptor.h"

#define ERASE_LINE "\r\033[K"

enum { MAX_MESSAGE_NBYTES = 4096 };

static const double first_delay_seconds = 1.0;
static const double interval_seconds = 0.2;
static const double rate_seconds = 3.0;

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

/* Tables slow down as they grow, so the rate is that of the last few seconds. */
static double rate_of(const char *task, uint64_t done, double now)
{
    static struct moment {
        const char *task;
        uint64_t done;
        double seconds;
    } older, newer;
    const struct moment present = {task, done, now};
    if (!older.task || strcmp(task, older.task) != 0 || done < newer.done)
        older = newer = present;
    if (now > newer.seconds + rate_seconds) {
        older = newer;
        newer = present;
    }
    return now > older.seconds ? (double)(done - older.done) / (now - older.seconds) : 0;
}

static void spell_time_left(char *text, size_t nbytes, double seconds)
{
    static const struct {
        double seconds;
        const char *name;
    } units[] = {{86400, "days"}, {3600, "hours"}, {60, "min"}, {1, "s"}};
    size_t i = 0;
    while (units[i].seconds > 1 && seconds < 2 * units[i].seconds)
        i++;
    snprintf(text, nbytes, ", about %.0f %s left", seconds / units[i].seconds, units[i].name);
}

static void show_progress(const char *task, uint64_t done, uint64_t total, double rate)
{
    char share[64] = "";
    char speed[64] = "";
    char time_left[64] = "";
    if (total)
        snprintf(share, sizeof share, " of %" PRIu64 " (%.0f%%)", total,
                 100.0 * (double)done / (double)total);
    if (rate > 0)
        snprintf(speed, sizeof speed, ", %.*f/s", rate < 10, rate);
    if (rate > 0 && total > done)
        spell_time_left(time_left, sizeof time_left, (double)(total - done) / rate);
    char line[320];
    snprintf(line, sizeof line, ERASE_LINE "grundy: %s: %" PRIu64 "%s%s%s", task, done, share,
             speed, time_left);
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
    double rate = rate_of(task, done, now);
    if (now >= next_progress_seconds && !results_end_mid_line) {
        next_progress_seconds = now + interval_seconds;
        show_progress(task, done, total, rate);
    }
    pthread_mutex_unlock(&screen);
}

grundy_watcher terminal_observer(void)
{
    next_progress_seconds = machine_seconds() + first_delay_seconds;
    return (grundy_watcher){note, .progress = isatty(STDERR_FILENO) ? progress : NULL};
}
