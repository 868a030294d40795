/* The ordered step: takes each piece's shortcut if its guess was right, and lexes it if not. */
#ifndef BATCH_STITCH_H
#define BATCH_STITCH_H

#include "batch/assembler.h"
#include "batch/plan.h"

struct stitcher {
    struct assembler *assembler;
    struct lexer *lexer;
    bool tracks_lines;        /* on which queries begin */
    uint64_t shortcut_nbytes; /* how much the kernels have spared the lexer */
    bool has_misplaced_cut;
};

/* The game must be held. */
bool stitch_plan(struct stitcher *stitcher, struct plan *plan, grundy_error *error);

#endif
