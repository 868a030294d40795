/* What this processor and this process can do. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include <stdbool.h>

enum isa { ISA_AUTO, ISA_SCALAR, ISA_AVX2 };

enum { MAX_THREADS = 1024 };

bool machine_has(enum isa isa);

/* Turns ISA_AUTO into the best instruction set here. */
enum isa machine_isa(enum isa asked);

/* AMD processors before Zen 3 run `pext` in microcode, a bit at a time. */
bool machine_has_fast_pext(void);

/* How many threads to ask OpenMP for; `asked` is 0 for its default. */
unsigned machine_threads(unsigned asked);

double machine_seconds(void);

#endif
