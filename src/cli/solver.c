#include "cli/solver.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/child.h"
#include "base/strings/quote.h"
#include "cli/system/signals.h"

enum { ANSWERS, COMPLAINTS, NPIPES };

struct attempt {
    pid_t child;
    struct pollfd pipes[NPIPES];
    grundy_output answers;
    char last_line[QUOTED_MAX_NBYTES]; /* of its standard error */
    size_t last_nbytes;
    bool line_has_ended, is_refused;
};

static void keep_last_line(struct attempt *attempt, const char *bytes, size_t nbytes)
{
    for (size_t i = 0; i < nbytes; i++) {
        if (attempt->line_has_ended && bytes[i] != '\n')
            attempt->last_nbytes = 0;
        attempt->line_has_ended = bytes[i] == '\n';
        if (!attempt->line_has_ended && attempt->last_nbytes < sizeof attempt->last_line)
            attempt->last_line[attempt->last_nbytes++] = bytes[i];
    }
}

/* Returns whether anything came. */
static bool listen_briefly(struct attempt *attempt, int milliseconds)
{
    bool has_heard = poll(attempt->pipes, NPIPES, milliseconds) > 0;
    for (size_t i = 0; has_heard && i < NPIPES; i++) {
        char bytes[1 << 16];
        ssize_t nbytes =
            attempt->pipes[i].revents ? read(attempt->pipes[i].fd, bytes, sizeof bytes) : -1;
        if (nbytes == 0) {
            close(attempt->pipes[i].fd);
            attempt->pipes[i].fd = -1;
        } else if (nbytes > 0 && i == ANSWERS) {
            attempt->is_refused |=
                attempt->answers.write(attempt->answers.context, bytes, (size_t)nbytes) != 0;
        } else if (nbytes > 0) {
            keep_last_line(attempt, bytes, (size_t)nbytes);
        }
    }
    return has_heard;
}

/* It stays unreaped, so that no other process can get its group's number. */
static bool has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

static bool watch(struct attempt *attempt, double timeout_seconds, grundy_error *failure)
{
    const double deadline = machine_seconds() + timeout_seconds;
    bool is_late = false;
    while (!attempt->is_refused && !has_ended(attempt->child) &&
           !(is_late = machine_seconds() > deadline))
        listen_briefly(attempt, 1);
    kill(-attempt->child, SIGKILL);
    kill(attempt->child, SIGKILL); /* it may have left its group */
    while (!attempt->is_refused && machine_seconds() < deadline + 1 && listen_briefly(attempt, 0))
        continue;
    signals_watch_group(0);
    int status = 0;
    while (waitpid(attempt->child, &status, 0) < 0 && errno == EINTR)
        continue;
    struct quotation quotation;
    const char *joint = attempt->last_nbytes ? ", and its last words were: " : "";
    const char *words = quote_text(&quotation, attempt->last_line, attempt->last_nbytes);
    if (is_late)
        return fail(failure, GRUNDY_BAD_INPUT, "it timed out: it was still running after %g s",
                    timeout_seconds);
    if (WIFSIGNALED(status))
        return fail(failure, GRUNDY_BAD_INPUT, "it crashed with signal %d%s%s", WTERMSIG(status),
                    joint, words);
    return status == 0 || fail(failure, GRUNDY_BAD_INPUT, "it exited with status %d%s%s",
                               WEXITSTATUS(status), joint, words);
}

/* A signal must not come between its start and the note of whom to end. */
static int start(struct attempt *attempt, char *const *arguments, int input)
{
    int streams[] = {input, -1, -1};
    int errnum = fcntl(input, F_SETFD, FD_CLOEXEC) ? errno : 0;
    for (size_t i = 0; !errnum && i < NPIPES; i++) {
        int ends[2] = {-1, -1};
        errnum =
            pipe(ends) || fcntl(ends[0], F_SETFD, FD_CLOEXEC) || fcntl(ends[1], F_SETFD, FD_CLOEXEC)
                ? errno
                : 0;
        attempt->pipes[i].fd = ends[0];
        streams[i + 1] = ends[1];
    }
    sigset_t before = signals_block();
    errnum = errnum ? errnum : child_start(arguments, streams, true, &attempt->child);
    signals_watch_group(errnum ? 0 : attempt->child);
    signals_unblock(before);
    for (size_t i = 1; i < COUNT_OF(streams); i++)
        if (streams[i] >= 0)
            close(streams[i]);
    return errnum;
}

/* 0 if it is malformed. */
static double timeout_seconds(const struct invocation *invocation)
{
    const char *text = option_value(invocation, "timeout");
    char *end = NULL;
    double seconds = strtod(text ? text : "2", &end);
    return !end[*end == 's'] && seconds > 0 ? seconds : 0;
}

/* The input is a file, as on a judge, and so a solution that never reads it cannot block us. */
static grundy_status run_solution(void *context, const char *input, size_t nbytes,
                                  grundy_output answers, grundy_error *failure)
{
    const struct invocation *invocation = context;
    char *const *arguments = invocation->operands + 1;
    struct attempt attempt = {.pipes = {{-1, POLLIN, 0}, {-1, POLLIN, 0}}, .answers = answers};
    FILE *file = tmpfile();
    bool ran = (file && fwrite(input, 1, nbytes, file) == nbytes && !fflush(file) &&
                lseek(fileno(file), 0, SEEK_SET) == 0) ||
               fail_system(failure, errno, "write", "a temporary file");
    int errnum = ran && file ? start(&attempt, arguments, fileno(file)) : 0;
    ran = ran && (errnum ? fail_system(failure, errnum, "run", *arguments)
                         : watch(&attempt, timeout_seconds(invocation), failure));
    for (size_t i = 0; i < NPIPES; i++)
        if (attempt.pipes[i].fd >= 0)
            close(attempt.pipes[i].fd);
    if (file)
        (void)fclose(file);
    return ran ? GRUNDY_OK : failure->status;
}

grundy_solver solver_of(const struct invocation *invocation)
{
    return (grundy_solver){invocation->noperands > 1 ? run_solution : NULL, (void *)invocation};
}

bool solver_check_timeout(const struct invocation *invocation, grundy_error *error)
{
    return timeout_seconds(invocation) > 0 ||
           refuse_value("timeout", option_value(invocation, "timeout"),
                        "seconds above 0, such as 2 or 0.5", error);
}
