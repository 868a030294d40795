/*
 * Files of many cases, each with a game of its own. One thread skims the numbers that have been
 * read ahead and marks off groups of cases; all threads answer groups. As in the pipeline, that is
 * only a shortcut: a group that fails is answered again in its turn, and so reports the error.
 */
#ifndef BATCH_CASES_H
#define BATCH_CASES_H

#include "batch/pipeline.h"
#include "text/scan/stream.h"

/* A reader is whatever state the format needs to go on from the start of a case. */
struct case_format {
    size_t reader_nbytes;
    /* Makes `to` stand where `from` does. `to` is all zeros, or has been a reader before. */
    bool (*copy)(void *to, const void *from);
    /* Passes 1 to `most` cases without answering them. 0 if that is not to be done, for any reason.
     */
    uint64_t (*skim)(void *reader, struct stream *numbers, uint64_t most);
    bool (*answer)(void *reader, struct stream *numbers, struct evaluation *evaluation,
                   uint64_t ncases, grundy_error *error);
    /* After `answer` out of turn: would it have done just the same in its turn, which is now? */
    bool (*holds)(const void *reader);
    void (*free)(void *reader);
};

/* All zeros is ready. It keeps its buffers from one call to the next. */
struct cases {
    const struct case_format *format;
    struct case_group *groups;
    size_t ngroups;
    void *readers;
};

/* Answers the whole cases that have been read ahead, and moves `reader` and `numbers` past them. */
bool cases_answer_ready(struct cases *cases, const struct case_format *format, void *reader,
                        struct stream *numbers, struct evaluation *evaluation, grundy_error *error);
void cases_free(struct cases *cases);

#endif
