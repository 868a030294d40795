#include "base/machine.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "base/arithmetic.h"
#include "base/openmp.h"

bool machine_has(enum isa isa)
{
    switch (isa) {
#ifdef __x86_64__
    case ISA_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    case ISA_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
               __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
               __builtin_cpu_supports("popcnt");
#endif
#ifdef __aarch64__
    case ISA_NEON:
#endif
    case ISA_AUTO:
    case ISA_SCALAR:
        return true;
    default:
        return false;
    }
}

enum isa machine_isa(enum isa asked)
{
    if (asked != ISA_AUTO)
        return asked;
    enum isa best = ISA_COUNT - 1;
    while (!machine_has(best))
        best--;
    return best;
}

enum isa machine_next_isa(enum isa isa)
{
    do
        isa++;
    while (isa < ISA_COUNT && !machine_has(isa));
    return isa;
}

bool machine_has_fast_pext(void)
{
#ifdef __x86_64__
    /* Compilers know Hygon's processors, which are Zen 1, as neither maker's. */
    return __builtin_cpu_is("intel") ||
           (__builtin_cpu_is("amd") && !__builtin_cpu_is("amdfam15h") &&
            !__builtin_cpu_is("amdfam17h"));
#else
    return false;
#endif
}

static uint64_t limit_of(int resource)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit.rlim_cur;
}

/* OpenMP's form of a size: a number, then B, K, M, G or T, or nothing for K. 0 if it is not set. */
static uint64_t size_in_environment(const char *name)
{
    static const char units[] = "bkmgt";
    const char *text = getenv(name);
    if (!text)
        return 0;
    char *end = NULL;
    uint64_t number = strtoull(text, &end, 10);
    end += strspn(end, " \t\n\v\f\r");
    const char *unit = strchr(units, *end ? tolower((unsigned char)*end) : 'k');
    return unit ? saturating_multiply(number, UINT64_C(1) << 10 * (unit - units)) : 0;
}

/* Runtimes differ in which setting they heed, so this is the largest. */
static uint64_t thread_stack_nbytes(void)
{
    static const char *const names[] = {"OMP_STACKSIZE", "OMP_STACKSIZE_ALL", "GOMP_STACKSIZE",
                                        "KMP_STACKSIZE"};
    uint64_t nbytes = limit_of(RLIMIT_STACK) == RLIM_INFINITY ? 0 : limit_of(RLIMIT_STACK);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        nbytes = larger(nbytes, size_in_environment(names[i]));
    return nbytes;
}

/* OpenMP ends the process if it cannot start a thread, so `ulimit -v` and `-d` must leave room. */
static uint64_t affordable_threads(void)
{
    /* Beside its buffers, a thread gets an arena from malloc, and keeps some windows mapped. */
    const uint64_t data_nbytes = 16 << 20;
    const uint64_t space_nbytes = 96 << 20;
    /* A second team may extend a table while the first waits. */
    uint64_t stacks_nbytes = saturating_multiply(thread_stack_nbytes(), 2);
    return larger(smaller(limit_of(RLIMIT_AS) / saturating_add(stacks_nbytes, space_nbytes),
                          limit_of(RLIMIT_DATA) / saturating_add(stacks_nbytes, data_nbytes)),
                  1);
}

unsigned machine_threads(unsigned asked)
{
    return (unsigned)smaller(asked ? asked : (unsigned)omp_get_max_threads(),
                             HAS_THREADS ? smaller(affordable_threads(), MAX_THREADS) : 1);
}

static void *pass_gate(void *gate)
{
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

/* How many of so many threads the system lets live at once. */
static unsigned try_threads(unsigned wanted)
{
    pthread_t threads[2 * MAX_THREADS];
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    unsigned count = 0;
    pthread_mutex_lock(&gate);
    while (count < smaller(wanted, COUNT_OF(threads)) &&
           pthread_create(&threads[count], NULL, pass_gate, &gate) == 0)
        count++;
    pthread_mutex_unlock(&gate);
    for (unsigned i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    return count;
}

/* It takes half of what it finds, since the system counts a thread for a moment after its end. */
unsigned machine_team_size(unsigned wanted)
{
    static _Thread_local unsigned most = 1; /* OpenMP keeps a team for each thread that leads one */
    if (wanted > most)
        most = (unsigned)larger(most, 1 + try_threads(2 * (wanted - 1)) / 2);
    return (unsigned)smaller(wanted, most);
}

double machine_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
