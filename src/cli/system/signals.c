#include "cli/system/signals.h"

#include <assert.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/platform.h"
#include "cli/cli.h"
#include "cli/system/descriptor.h"

enum { SAME_REQUEST_MS = 500 };

static const char *_Atomic temporary_paths[2]; /* a report's and a certificate's */

static atomic_bool may_exit;
static volatile int waiting_signal;
static atomic_int nunsaved;
static _Atomic pid_t watched_group;
static atomic_int exit_code_of_trouble;

static void end_group(void)
{
    pid_t group = watched_group;
    if (group)
        kill(-group, SIGKILL);
}

static void clean_up(void)
{
    end_group();
    for (size_t i = 0; i < COUNT_OF(temporary_paths); i++) {
        const char *path = temporary_paths[i];
        if (path)
            unlink(path);
    }
}

static void end_now(int number)
{
    clean_up();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* `timeout` signals a program and then its group, so two signals close together are one request. */
static bool is_first_request(void)
{
    static _Atomic int64_t first_ms;
    int64_t now_ms = (int64_t)(machine_seconds() * 1000);
    int64_t earlier_ms = 0;
    return atomic_compare_exchange_strong(&first_ms, &earlier_ms, now_ms) ||
           now_ms - earlier_ms < SAME_REQUEST_MS;
}

static void end_by_signal(int number)
{
    if ((number == SIGINT || number == SIGTERM || number == SIGHUP || number == SIGPIPE) &&
        is_first_request()) {
        __atomic_store_n(&waiting_signal, number, __ATOMIC_SEQ_CST);
        end_group();
        if (nunsaved > 0)
            return;
    }
    end_now(number);
}

static void count_unsaved(void *context, int change)
{
    (void)context;
    int number = atomic_fetch_add(&nunsaved, change) + change == 0
                     ? __atomic_load_n(&waiting_signal, __ATOMIC_SEQ_CST)
                     : 0;
    if (number)
        end_now(number);
}

void signals_wait_for_saving(grundy_watcher *watcher)
{
    watcher->cancel = &waiting_signal;
    watcher->unsaved = count_unsaved;
}

/* The system's way of saying that a mapped page is gone. Several threads may hear it at once. */
static void end_by_lost_page(int number)
{
    static const char message[] = "grundy: an input file was cut short, or became unreadable, "
                                  "while it was being read; run again once it is complete\n";
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    (void)number;
    while (atomic_flag_test_and_set(&reported))
        pause();
    clean_up();
    /* NOLINTNEXTLINE(bugprone-signal-handler): it only calls write and poll */
    (void)descriptor_write(STDERR_FILENO, message, sizeof message - 1);
    _exit(exit_code_of_trouble);
}

/* The OpenMP runtime calls exit(1) on its own errors, and here 1 would mean a negative result. */
static void end_by_exit(void)
{
    clean_up();
    if (!may_exit)
        _exit(exit_code_of_trouble);
}

void signals_allow_exit(void)
{
    may_exit = true;
}

/* A signal that is ignored, or that a profiler or sanitizer handles, is left to them. */
static bool would_end_process(int number)
{
    struct sigaction action;
    return platform_signal_ends_process(number) && sigaction(number, NULL, &action) == 0 &&
           action.sa_handler == SIG_DFL;
}

/* What `signal` does with a handler differs between systems. */
static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    (void)sigaction(number, &action, NULL);
}

void signals_install(int trouble_code)
{
    exit_code_of_trouble = trouble_code;
    for (int number = 1; number <= platform_last_signal(); number++)
        if (would_end_process(number))
            handle(number, end_by_signal);
    (void)signal(SIGCHLD, SIG_DFL); /* if it is ignored, a child's status is lost */
    handle(SIGBUS, end_by_lost_page);
    (void)signal(SIGXFSZ, SIG_IGN); /* so that the write fails, and says why */
    (void)atexit(end_by_exit);
}

sigset_t signals_block(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

void signals_unblock(sigset_t before)
{
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void signals_watch_group(pid_t group)
{
    watched_group = group;
    if (__atomic_load_n(&waiting_signal, __ATOMIC_SEQ_CST))
        end_group();
}

int signals_make_temporary(char *path)
{
    assert(!temporary_paths[0] || !temporary_paths[1]);
    sigset_t before = signals_block();
    int descriptor = mkstemp(path);
    if (descriptor >= 0) {
        (void)fcntl(descriptor, F_SETFD, FD_CLOEXEC);
        temporary_paths[temporary_paths[0] != NULL] = path;
    }
    signals_unblock(before);
    return descriptor;
}

void signals_drop_temporary(const char *path, bool remove)
{
    if (remove)
        unlink(path);
    temporary_paths[temporary_paths[0] != path] = NULL;
}
