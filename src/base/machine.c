#include "base/machine.h"

#include <omp.h>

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

unsigned machine_threads(unsigned asked)
{
    return (unsigned)smaller(asked ? asked : (unsigned)omp_get_max_threads(), MAX_THREADS);
}

double machine_seconds(void)
{
    return omp_get_wtime();
}
