/* What this processor and this process can do. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include <stdbool.h>

/* Of those that a processor has, the last is the best. */
enum isa { ISA_AUTO, ISA_SCALAR, ISA_AVX2, ISA_AVX512, ISA_NEON, ISA_COUNT };

enum { MAX_THREADS = 1024 };

bool machine_has(enum isa isa);

/* Turns ISA_AUTO into the best instruction set here. */
enum isa machine_isa(enum isa asked);

/* The next one that this processor has, or ISA_COUNT. */
enum isa machine_next_isa(enum isa isa);

/* AMD processors before Zen 3, and Hygon's, run `pext` in microcode, a bit at a time. */
bool machine_has_fast_pext(void);

/* How many threads to ask OpenMP for; `asked` is 0 for its default. */
unsigned machine_threads(unsigned asked);

/* As many of these threads as can start now. Judges allow none, and OpenMP would then exit. */
unsigned machine_team_size(unsigned wanted);

double machine_seconds(void);

#endif
