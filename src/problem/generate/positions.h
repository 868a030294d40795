/*
 * Under overrides, the writer of query files makes the positions `values[heaps]`. It knows --size
 * and --digits, runs on all threads, and holds no position in memory.
 */
#ifndef PROBLEM_GENERATE_POSITIONS_H
#define PROBLEM_GENERATE_POSITIONS_H

#include "problem/generate/generator.h"

/* A fill or a scale can give way to other limits only where each number is a choice. */
bool positions_are_streamed(const struct gen_request *request);

/* Writes the text so far, and then what `count` rounds of the read would make. */
bool stream_positions(struct generator *generator, const struct statement *read, uint64_t count);

#endif
