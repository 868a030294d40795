#include "cli/system/descriptor.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/strings/decimal.h"
#include "cli/system/path.h"

enum { MAX_LINKS = 40 };

int descriptor_write(int descriptor, const char *bytes, size_t nbytes)
{
    for (size_t done = 0; done < nbytes;) {
        ssize_t written = write(descriptor, bytes + done, nbytes - done);
        if (written > 0)
            done += (size_t)written;
        else if (written == 0)
            return EIO;
        else if (errno == EAGAIN)
            (void)poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

static bool lies_in(const char *path, const char *wanted_folder)
{
    char folder[PATH_MAX];
    char real[PATH_MAX];
    char wanted[PATH_MAX];
    return realpath(path_folder(folder, path), real) && realpath(wanted_folder, wanted) &&
           !strcmp(real, wanted);
}

/* One link at a time, since `realpath` would go on past the descriptor to its file. */
int descriptor_named(const char *path)
{
    char link[2 * PATH_MAX];
    char target[PATH_MAX];
    snprintf(link, sizeof link, "%s", path);
    for (int i = 0; i < MAX_LINKS; i++) {
        ssize_t nbytes = readlink(link, target, sizeof target);
        if (nbytes <= 0)
            break;
        uint64_t number = 0;
        if (decimal_parse(path_last_name(link), &number) &&
            (lies_in(link, "/dev/fd") || lies_in(link, "/proc/self/fd") ||
             lies_in(link, "/proc/thread-self/fd")))
            return (int)number;
        size_t kept = *target == '/' ? 0 : (size_t)path_folder_nbytes(link);
        snprintf(link + kept, sizeof link - kept, "%.*s", (int)nbytes, target);
    }
    return -1;
}
