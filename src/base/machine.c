#include "base/machine.h"

#include <omp.h>
#include <sys/resource.h>

#include "base/arithmetic.h"

bool machine_has(enum isa isa)
{
#ifdef __x86_64__
    if (isa == ISA_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#endif
    return isa != ISA_AVX2;
}

enum isa machine_isa(enum isa asked)
{
    if (asked != ISA_AUTO)
        return asked;
    return machine_has(ISA_AVX2) ? ISA_AVX2 : ISA_SCALAR;
}

bool machine_has_fast_pext(void)
{
#ifdef __x86_64__
    return !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
#else
    return false;
#endif
}

/* OpenMP ends the process if it cannot start a thread, so `ulimit -v` must leave room for each. */
static uint64_t affordable_threads(void)
{
    /* Beside its stack, a thread gets an arena from malloc, and keeps some windows mapped. */
    const uint64_t other_nbytes = 96 << 20;
    struct rlimit space = {RLIM_INFINITY, RLIM_INFINITY};
    struct rlimit stack = {0, 0};
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_STACK, &stack);
    uint64_t stack_nbytes = stack.rlim_cur == RLIM_INFINITY ? 0 : stack.rlim_cur;
    return larger(space.rlim_cur / saturating_add(stack_nbytes, other_nbytes), 1);
}

unsigned machine_threads(unsigned asked)
{
    return (unsigned)smaller(asked ? asked : (unsigned)omp_get_max_threads(),
                             smaller(affordable_threads(), MAX_THREADS));
}

double machine_seconds(void)
{
    return omp_get_wtime();
}
