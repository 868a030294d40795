#include "base/file.h"

#include "base/arithmetic.h"

#include <errno.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

static bool becomes_readable(FILE *stream, int milliseconds)
{
    return poll(&(struct pollfd){fileno(stream), POLLIN, 0}, 1, milliseconds) > 0;
}

size_t file_read(FILE *stream, char *bytes, size_t nbytes)
{
    size_t nread = 0;
    while (nread < nbytes && !feof(stream)) {
        clearerr(stream);
        nread += fread(bytes + nread, 1, nbytes - nread, stream);
        if (ferror(stream) && errno == EAGAIN)
            becomes_readable(stream, -1);
        else if (ferror(stream) && errno != EINTR)
            break;
    }
    return nread;
}

bool file_is_ready(FILE *stream, size_t nbytes_before)
{
    /* Nobody types this much, and a program that sends it is seldom waiting for an answer. */
    const size_t burst_nbytes = 4096;
    return feof(stream) || becomes_readable(stream, nbytes_before >= burst_nbytes);
}

size_t file_read_ready(FILE *stream, char *bytes, size_t nbytes)
{
    size_t nread = 0;
    do {
        int nready = 0;
        size_t wanted = nbytes - nread;
        if (ioctl(fileno(stream), FIONREAD, &nready) == 0)
            wanted = smaller(wanted, larger((size_t)nready, 1));
        size_t got = file_read(stream, bytes + nread, wanted);
        nread += got;
        if (got < wanted)
            break;
    } while (nread < nbytes && file_is_ready(stream, nread));
    return nread;
}

void file_unbuffer_if_live(FILE *stream)
{
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && !S_ISREG(status.st_mode))
        (void)setvbuf(stream, NULL, _IONBF, 0);
}
