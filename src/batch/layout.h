/* A layout is data: whether T comes first, and how a query ends. */
#ifndef BATCH_LAYOUT_H
#define BATCH_LAYOUT_H

#include "base/settings.h"

enum query_end { END_BY_LINE, END_BY_WIDTH, END_BY_COUNT };

struct layout {
    bool has_total;
    enum query_end end;
};

/* Until a file has shown its layout, it is read as `lines`. */
static inline struct layout layout_of(enum layout_kind kind)
{
    static const struct layout layouts[] = {
        [LAYOUT_AUTO] = {false, END_BY_LINE},     [LAYOUT_LINES] = {false, END_BY_LINE},
        [LAYOUT_T_LINES] = {true, END_BY_LINE},   [LAYOUT_T_FLOW] = {true, END_BY_WIDTH},
        [LAYOUT_COUNTED] = {false, END_BY_COUNT}, [LAYOUT_T_COUNTED] = {true, END_BY_COUNT},
    };
    return layouts[kind];
}

static inline bool layout_suits(struct layout layout, bool game_has_sums, grundy_error *error)
{
    return game_has_sums || layout.end != END_BY_COUNT ||
           fail(error, GRUNDY_BAD_ARGUMENT,
                "this game's positions have no count; use --layout lines, t-lines or t-flow");
}

#endif
