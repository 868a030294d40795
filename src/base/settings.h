/* What the options say, and whom to tell of the work. */
#ifndef BASE_SETTINGS_H
#define BASE_SETTINGS_H

#include "base/error.h"
#include "base/machine.h"
#include "base/options/outputs.h"
#include "base/strings/decimal.h"

enum print { PRINT_OUTCOME, PRINT_GRUNDY, PRINT_MOVE, PRINT_COUNT, PRINT_MOVE_COUNT };
enum outcome { OUTCOME_LOSS, OUTCOME_WIN, OUTCOME_DRAW, NOUTCOMES };
enum solver { SOLVER_AUTO, SOLVER_TABLE };
enum reader_kind { READER_AUTO, READER_MMAP, READER_FREAD };
enum layout_kind {
    LAYOUT_AUTO,
    LAYOUT_LINES,
    LAYOUT_T_LINES,
    LAYOUT_T_FLOW,
    LAYOUT_COUNTED,
    LAYOUT_T_COUNTED
};

extern const char *const isa_names[]; /* in the enum's order, and then NULL */

enum {
    WORD_MAX_NBYTES = 63,
    COLUMNS_MAX_NBYTES = 1023,
    UNTIL_MAX_NUMBERS = 8,
    SLICE_MAX_NBYTES = 255,
    NAMES_MAX_NBYTES = 1023
};

/* The numbers that begin the query at which an input ends. */
struct until {
    uint64_t numbers[UNTIL_MAX_NUMBERS];
    size_t count; /* 0 if only the end of the file ends it */
    bool is_eof;  /* the user has said so, and a last query of zeros is a query */
};

/* Periods stay below 2^31, which keeps a fold's sums within 64 bits. */
#define MAX_HEAP_LIMIT UINT64_C(2000000000)
#define MAX_HEAP_UNSET UINT64_MAX

enum { BILLION = 1000000000 };
/* FILL_LARGEST is only for a whole file, and FILL_EQUAL only for one field. */
enum fill { FILL_RANDOM, FILL_MIN, FILL_MAX, FILL_EDGES, FILL_LARGEST, FILL_EQUAL };
enum shape { SHAPE_RANDOM, SHAPE_PATH, SHAPE_STAR, SHAPE_BINARY, SHAPE_LAYERS, SHAPE_DENSE };
#define FILL_NAMES "random|min|max|edges|largest|equal"
#define SHAPE_NAMES "random|path|star|binary|layers|dense"

enum format { FORMAT_TEXT, FORMAT_CSV, FORMAT_DOT, FORMAT_PNG, FORMAT_SVG };

/* An option that may be left out. A single number is a range of one. */
struct choice {
    bool given;
    struct range range;
};

struct gen_request {
    struct choice queries, size_nbytes, values, digits, heaps, losing_ppb, seed;
    struct choice cases, set_size, amounts, vertices, edges; /* for the judges' formats */
    struct choice fill, scale, shape;                        /* for problems */
    char field_fills[NAMES_MAX_NBYTES + 1];  /* like "n=max,h=equal"; a name's last one holds */
    char field_scales[NAMES_MAX_NBYTES + 1]; /* likewise */
    bool close, crlf;
};

static inline struct range chosen(struct choice choice, uint64_t low, uint64_t high)
{
    return choice.given ? choice.range : (struct range){low, high};
}

static inline uint64_t chosen_number(struct choice choice, uint64_t otherwise)
{
    return chosen(choice, otherwise, otherwise).low;
}

static inline struct choice choice_of(uint64_t number)
{
    return (struct choice){true, {number, number}};
}

struct settings {
    enum print print;
    bool has_print;                             /* if not, tables and periods are of values */
    char words[NOUTCOMES][WORD_MAX_NBYTES + 1]; /* empty for the default */
    enum layout_kind layout;
    char columns[COLUMNS_MAX_NBYTES + 1]; /* empty for all */
    bool header;
    struct until until;
    enum reader_kind reader;
    enum solver solver;
    bool misere, draws;
    const char *cache;     /* a folder, or NULL. Whoever opens a game keeps the text. */
    const char *game_file; /* the full path of what was read to open the game, or NULL; likewise */
    struct outputs outputs;
    enum isa isa;
    unsigned threads; /* 0: what OpenMP offers */
    uint64_t max_heap, max_memory_nbytes;
    uint64_t shard, nshards; /* shard from 1; both 0 for the whole input */
    size_t chunk_nbytes;     /* 0: tuned. Tests make it tiny, to put a boundary everywhere. */
    unsigned work_shift;     /* Fuzzers divide the limits on a problem's work by 2 to this power. */
    grundy_watcher observer;

    struct gen_request gen;
    struct choice from, to, modulo, runs, tests;
    enum format format;
    char slice[SLICE_MAX_NBYTES + 1];
    /* Names of subtasks, joined by commas. A problem that has no subtasks ignores `group`. */
    char subtask[NAMES_MAX_NBYTES + 1], group[NAMES_MAX_NBYTES + 1];
    bool all, exact, exact_spaces, details, overview;
};

struct settings settings_default(void);

/* What a table, a picture or a period is of. Misère play has no values. */
static inline enum print sequence_print(const struct settings *settings)
{
    return settings->has_print ? settings->print : settings->misere ? PRINT_OUTCOME : PRINT_GRUNDY;
}

PRINTF_LIKE(2) void observer_note(const grundy_watcher *observer, const char *format, ...);

static inline bool is_cancelled(const grundy_watcher *observer)
{
    return observer->cancel && __atomic_load_n(observer->cancel, __ATOMIC_RELAXED);
}

static inline bool fail_cancelled(grundy_error *error)
{
    return fail(error, GRUNDY_CANCELLED, "the work was cancelled");
}

/* `total` is 0 when it is not known. False if the work is cancelled. */
bool observer_progress(const grundy_watcher *observer, const char *task, uint64_t done,
                       uint64_t total);

#endif
