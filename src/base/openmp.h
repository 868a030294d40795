/* OpenMP; or, in a build without it, a team that always has one thread. */
#ifndef BASE_OPENMP_H
#define BASE_OPENMP_H

#ifdef _OPENMP
#include <omp.h>
enum { HAS_THREADS = 1 };
#else
enum { HAS_THREADS = 0 };
#define omp_get_num_procs() 1
#define omp_get_max_threads() 1
#define omp_get_num_threads() 1
#define omp_get_thread_num() 0
#define omp_set_max_active_levels(nlevels) (void)0
#endif

#endif
