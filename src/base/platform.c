/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _GNU_SOURCE
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "base/platform.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>

void platform_init_mutex(pthread_mutex_t *mutex)
{
#ifdef __GLIBC__
    /* NOLINTNEXTLINE(misc-non-copyable-objects): this cannot fail, as pthread_mutex_init can */
    *mutex = (pthread_mutex_t)PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
#else
    *mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
#endif
}

void platform_init_lock(pthread_rwlock_t *lock)
{
#ifdef __GLIBC__
    *lock = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
#else
    *lock = (pthread_rwlock_t)PTHREAD_RWLOCK_INITIALIZER;
#endif
}

const char *find_bytes(const void *bytes, size_t nbytes, const void *sought, size_t sought_nbytes)
{
    return memmem(bytes, nbytes, sought, sought_nbytes);
}

int platform_lock_file(int descriptor)
{
    return flock(descriptor, LOCK_EX);
}

bool platform_signal_ends_process(int number)
{
#ifdef SIGINFO
    if (number == SIGINFO || number == SIGIO)
        return false;
#endif
    return number != SIGCHLD && number != SIGCONT && number != SIGTSTP && number != SIGTTIN &&
           number != SIGTTOU && number != SIGURG && number != SIGWINCH;
}

#ifdef __linux__

const char *find_last_byte(const char *bytes, char sought, size_t nbytes)
{
    return memrchr(bytes, sought, nbytes);
}

void platform_want_large_pages(void *start, size_t nbytes)
{
    (void)madvise(start, nbytes, MADV_HUGEPAGE);
}

void platform_drop_pages(void *start, size_t nbytes)
{
    (void)madvise(start, nbytes, MADV_DONTNEED);
}

void platform_widen_pipe(int descriptor, int nbytes)
{
    (void)fcntl(descriptor, F_SETPIPE_SZ, nbytes);
}

void platform_start_writing_back(int descriptor, int64_t offset, int64_t nbytes)
{
    (void)sync_file_range(descriptor, offset, nbytes, SYNC_FILE_RANGE_WRITE);
}

int platform_last_signal(void)
{
    return SIGRTMAX;
}

/* Not `getrusage`, whose figure here starts from that of the process before `exec`. */
uint64_t platform_peak_memory_nbytes(void)
{
    static const char key[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "re");
    if (!status)
        return 0;
    uint64_t kibibytes = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (!strncmp(line, key, strlen(key)))
            kibibytes = strtoull(line + strlen(key), NULL, 10);
    (void)fclose(status);
    return 1024 * kibibytes;
}

#else

const char *find_last_byte(const char *bytes, char sought, size_t nbytes)
{
    while (nbytes > 0 && bytes[nbytes - 1] != sought)
        nbytes--;
    return nbytes ? bytes + nbytes - 1 : NULL;
}

void platform_want_large_pages(void *start, size_t nbytes)
{
    (void)start, (void)nbytes;
}

void platform_drop_pages(void *start, size_t nbytes)
{
    (void)start, (void)nbytes;
}

void platform_widen_pipe(int descriptor, int nbytes)
{
    (void)descriptor, (void)nbytes;
}

void platform_start_writing_back(int descriptor, int64_t offset, int64_t nbytes)
{
    (void)descriptor, (void)offset, (void)nbytes;
}

int platform_last_signal(void)
{
    return SIGUSR2;
}

/* macOS counts in bytes. */
uint64_t platform_peak_memory_nbytes(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (uint64_t)usage.ru_maxrss : 0;
}

#endif
