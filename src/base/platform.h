/* All that is not POSIX. Where a system lacks something, it is only speed that is lost. */
#ifndef BASE_PLATFORM_H
#define BASE_PLATFORM_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A mutex that spins briefly, and a lock whose readers cannot keep a writer out for ever. */
void platform_init_mutex(pthread_mutex_t *mutex);
void platform_init_lock(pthread_rwlock_t *lock);

/* `memmem` and `memrchr` */
const char *find_bytes(const void *bytes, size_t nbytes, const void *sought, size_t sought_nbytes);
const char *find_last_byte(const char *bytes, char sought, size_t nbytes);

void platform_want_large_pages(void *start, size_t nbytes);
/* Does the costly part of unmapping a file. Unlike in `munmap`, threads can do so side by side. */
void platform_drop_pages(void *start, size_t nbytes);
void platform_widen_pipe(int descriptor, int nbytes);
void platform_start_writing_back(int descriptor, int64_t offset, int64_t nbytes);

/* Waits for a lock that also keeps out this process's other threads. Returns -1 after an error. */
int platform_lock_file(int descriptor);

int platform_last_signal(void);
bool platform_signal_ends_process(int number); /* by default */

/* 0 if it is not known. */
uint64_t platform_peak_memory_nbytes(void);

#endif
