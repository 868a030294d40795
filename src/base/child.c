#include "base/child.h"

#include <signal.h>
#include <spawn.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): POSIX has it in no header */

static int start(char *const *arguments, const int streams[3], posix_spawnattr_t *attributes,
                 pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int errnum = posix_spawn_file_actions_init(&actions);
    if (errnum)
        return errnum;
    for (int i = 0; !errnum && i < 3; i++)
        errnum = streams[i] < 0 ? 0 : posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!errnum)
        errnum = posix_spawnp(child, *arguments, &actions, attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return errnum;
}

int child_start(char *const *arguments, const int streams[3], bool has_own_group, pid_t *child)
{
    posix_spawnattr_t attributes;
    sigset_t none;
    int errnum = posix_spawnattr_init(&attributes);
    if (errnum)
        return errnum;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(
        &attributes, (short)(POSIX_SPAWN_SETSIGMASK | (has_own_group ? POSIX_SPAWN_SETPGROUP : 0)));
    errnum = start(arguments, streams, &attributes, child);
    posix_spawnattr_destroy(&attributes);
    return errnum;
}
