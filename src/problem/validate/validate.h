/* Is a file exactly as the problem says? */
#ifndef PROBLEM_VALIDATE_VALIDATE_H
#define PROBLEM_VALIDATE_VALIDATE_H

#include "output/sink.h"
#include "problem/bounds.h"
#include "text/read/reader.h"

/* Serves any number of files, and remembers the bounds that the valid ones have reached. */
struct validation {
    const struct problem *problem;
    const struct settings *settings;
    struct subtask subtask;
    unsigned *reached; /* by field, and then by statement for `at most` */
    uint64_t nvalid, ninvalid;
    uint64_t shortcut_nbytes; /* that threads have checked out of turn */
};

/* It must be closed even if this fails. */
bool validation_open(struct validation *validation, const struct problem *problem,
                     const struct settings *settings, grundy_error *error);
void validation_close(struct validation *validation);

/* Writes a line about the file. A fault in it is no error. */
bool validate_source(struct validation *validation, struct source source, struct sink *sink,
                     grundy_error *error);

/* Under `overview`, it lists the bounds that were reached instead, as testlib does. */
bool validation_list_unreached(const struct validation *validation, struct sink *sink,
                               grundy_error *error);

#endif
