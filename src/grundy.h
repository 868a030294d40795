/*
 * libgrundy: who wins an impartial game, with what Grundy value, and by which move.
 *
 * Errors. A function that can fail returns a status, and on failure fills in *error unless that is
 * NULL. The game stays usable. The library never prints, exits or handles a signal; but the OpenMP
 * runtime prints a message and ends the process if it fails; see docs/library.md.
 *
 * Threads. Any number of threads may use one game at once, except to close it. Callbacks may run
 * on any thread, and must neither use the same game nor wait for a thread that does.
 *
 * Options are a list of names and values that ends in NULL, such as {"print", "move", NULL}; the
 * list itself may be NULL. Names and values are those of the command's long options, and one that
 * takes no value there is "yes" or "no" here.
 * Here the default reader is "fread", because a mapped file that is cut short raises SIGBUS.
 * The option "output" names a file that the caller is going to write, or "-" for standard output,
 * and may be repeated. The library does not write it, but refuses to read it, under any name.
 *
 * The library keeps no pointer that it is given, apart from an observer's context and flag.
 */
#ifndef GRUNDY_H
#define GRUNDY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRUNDY_VERSION "1.2.0"
#define GRUNDY_MAX_COUNTERS 8
#define GRUNDY_API __attribute__((visibility("default")))

typedef struct grundy_game grundy_game;

typedef enum {
    GRUNDY_OK = 0,
    GRUNDY_BAD_ARGUMENT = 1,   /* a GAME text, an option or a position is malformed */
    GRUNDY_BAD_INPUT = 2,      /* a query or rule file is malformed */
    GRUNDY_OUT_OF_REACH = 3,   /* neither a proof nor a table within the budget has the answer */
    GRUNDY_SYSTEM_ERROR = 4,   /* memory ran out, or a read or write failed */
    GRUNDY_CANCELLED = 5,      /* only under a grundy_watcher */
    GRUNDY_INPUT_IS_OUTPUT = 6 /* only under the option "output"; leave that file as it is */
} grundy_status;

typedef struct {
    grundy_status status;
    uint64_t line, column; /* from 1, columns in bytes; 0 when the error has no place */
    char message[1024];    /* "FILE:LINE:COLUMN: what is wrong; what to do" */
} grundy_error;

/* What a person would want to hear of. Either function may be NULL. `total` is 0 if unknown. */
typedef struct {
    void (*note)(void *context, const char *text);
    void (*progress)(void *context, const char *task, uint64_t done, uint64_t total);
    void *context;
} grundy_observer;

/* The version of the library that is running. */
GRUNDY_API const char *grundy_version(void);

/*
 * Opens a game from a GAME text such as "sub:2,5"; *game is NULL on failure. Tables are computed
 * when they are first needed. The options are also the defaults of this game's evaluations.
 * `observer` may be NULL.
 */
GRUNDY_API grundy_status grundy_open(grundy_game **game, const char *text,
                                     const char *const *options, const grundy_observer *observer,
                                     grundy_error *error);

/* `game` may be NULL. */
GRUNDY_API void grundy_close(grundy_game *game);

typedef struct {
    bool wins;      /* the player to move */
    bool has_value; /* false in misère play, and for a win whose value is out of reach */
    uint64_t value;
    char move[160]; /* the least winning one, as `--print move` spells it; "-" if there is none, and
                       empty if it is too long */
} grundy_answer;

/*
 * One position: its heaps, tokens or counters, as integers or as decimal texts of any length.
 * An answer cannot say "draw", so a drawn position is an error; grundy_find_solution takes it.
 */
GRUNDY_API grundy_status grundy_solve(grundy_game *game, const uint64_t *numbers, size_t count,
                                      grundy_answer *answer, grundy_error *error);
GRUNDY_API grundy_status grundy_solve_decimal(grundy_game *game, const char *const *numbers,
                                              size_t count, grundy_answer *answer,
                                              grundy_error *error);

/* Receives the answers, in order and one call at a time. Returns 0, or an errno value to stop. */
typedef int grundy_write_fn(void *context, const char *bytes, size_t nbytes);

/* Each evaluation adds to a record, so start from all zeros. */
typedef struct {
    uint64_t nqueries, nwins;
    uint64_t nbytes, kernel_nbytes; /* read, and read on the fast path */
    double table_seconds;
    unsigned threads; /* the most that were used */
    bool mapped;      /* whether the last input was read through a mapping */
} grundy_record;

/*
 * Answers a query file's text, or the file at `path`, which is NULL for standard input. After an
 * error, the answers to the queries before it have been written. With "print" set to "count",
 * nothing is. `write` and `record` may be NULL. The options solver, max-heap, max-memory, cache,
 * misere and draws belong to grundy_open alone.
 */
GRUNDY_API grundy_status grundy_eval_buffer(grundy_game *game, const char *bytes, size_t nbytes,
                                            const char *const *options, grundy_write_fn *write,
                                            void *context, grundy_record *record,
                                            grundy_error *error);
GRUNDY_API grundy_status grundy_eval_file(grundy_game *game, const char *path,
                                          const char *const *options, grundy_write_fn *write,
                                          void *context, grundy_record *record,
                                          grundy_error *error);

typedef enum { GRUNDY_VALUES = 0, GRUNDY_OUTCOMES = 1 } grundy_sequence;

typedef struct {
    bool proved;
    unsigned ncounters; /* 1 for a game on heaps */
    uint64_t preperiod[GRUNDY_MAX_COUNTERS], period[GRUNDY_MAX_COUNTERS]; /* both the least */
    uint64_t searched_to;                                                 /* if it is not proved */
} grundy_period;

/* Searches within the game's budget. Finding none is no error. */
GRUNDY_API grundy_status grundy_find_period(grundy_game *game, grundy_sequence sequence,
                                            grundy_period *period, grundy_error *error);

/* Each function below does what the command of a like name does; see docs/library.md. */

/* Where text goes. With no `write`, it is dropped. */
typedef struct {
    grundy_write_fn *write;
    void *context;
} grundy_output;

/* The file at `path`, which is NULL for standard input. With `bytes`, those, and `path` names them.
 */
typedef struct {
    const char *path;
    const char *bytes;
    size_t nbytes;
} grundy_input;

/* An observer that can also stop the work. Any member may be NULL. */
typedef struct {
    void (*note)(void *context, const char *text);
    void (*progress)(void *context, const char *task, uint64_t done, uint64_t total);
    void *context;
    /* While this is not 0, long work soon ends with GRUNDY_CANCELLED. What was computed is kept.
     * Any thread or signal handler may set it. It must outlive the game. */
    const volatile int *cancel;
    /* Hears 1 when a package is begun, or a table under the option "cache" starts to grow, and -1
     * once that is saved or cleared away. */
    void (*unsaved)(void *context, int change);
} grundy_watcher;

GRUNDY_API grundy_status grundy_open_watched(grundy_game **game, const char *text,
                                             const char *const *options,
                                             const grundy_watcher *watcher, grundy_error *error);

/* A kind of GAME text. */
typedef struct {
    const char *prefix; /* the whole name, unless it ends in ':' or a space */
    const char *usage, *summary;
    const char *file_mark;       /* what stands between the prefix and a path; NULL for no file */
    const char *const *variants; /* named arguments, ending in NULL; or NULL */
} grundy_game_kind;

/* These give NULL past the last one. The last kernel is the default. */
GRUNDY_API const grundy_game_kind *grundy_game_kind_at(size_t index);
GRUNDY_API const char *grundy_kernel_at(size_t index);

/* The part of a GAME text that names a file, or NULL. */
GRUNDY_API const char *grundy_game_file(const char *text);

GRUNDY_API grundy_status grundy_check_options(const char *const *options, grundy_error *error);

/* Refuses, ahead of the work, an input that is an "output". `path` is NULL for standard input. */
GRUNDY_API grundy_status grundy_spare_input(const char *path, const char *const *options,
                                            grundy_error *error);

/* How many numbers make one component. 0 for a problem. */
GRUNDY_API unsigned grundy_counters(const grundy_game *game);

typedef enum { GRUNDY_LOSS = 0, GRUNDY_WIN = 1, GRUNDY_DRAW = 2 } grundy_outcome;
typedef struct grundy_solution grundy_solution;

/* It holds the move that `--print move` gives, or with the option "all" every winning move. */
GRUNDY_API grundy_status grundy_find_solution(grundy_game *game, const char *const *numbers,
                                              size_t count, const char *const *options,
                                              grundy_solution **solution, grundy_error *error);
GRUNDY_API grundy_outcome grundy_solution_outcome(const grundy_solution *solution);
/* False if it has none, or that is out of reach. */
GRUNDY_API bool grundy_solution_value(const grundy_solution *solution, uint64_t *value);
/* NULL past the last one. The text lasts as long as the solution. */
GRUNDY_API const char *grundy_solution_move(const grundy_solution *solution, size_t index);
GRUNDY_API void grundy_solution_free(grundy_solution *solution);

/* A position in each row, one after another in memory. A number below 0 is refused. */
typedef struct {
    const void *numbers;
    size_t nrows, ncolumns;
    unsigned number_nbytes; /* 1, 2, 4 or 8 */
    bool is_signed;
} grundy_rows;

#define GRUNDY_NO_VALUE UINT64_MAX /* under "draws", of a position whose play may never end */

/* Gives each row a grundy_outcome and a value. Either array may be NULL. An error's line is its
 * row, from 1. */
GRUNDY_API grundy_status grundy_solve_many(grundy_game *game, grundy_rows rows,
                                           const char *const *options, uint8_t *outcomes,
                                           uint64_t *values, grundy_error *error);

/*
 * The same for each single component whose numbers are all up to `last`: (last + 1)^counters of
 * them, with the last counter running fastest.
 */
GRUNDY_API grundy_status grundy_table(grundy_game *game, uint64_t last, uint8_t *outcomes,
                                      uint64_t *values, grundy_error *error);

/* Answers several inputs. With "print" set to "count", it writes their totals. */
GRUNDY_API grundy_status grundy_eval(grundy_game *game, const grundy_input *inputs, size_t count,
                                     const char *const *options, grundy_output output,
                                     grundy_record *record, grundy_error *error);

/* A fault in what is being judged is a finding, and no error. The output says more. */
typedef enum {
    GRUNDY_RIGHT = 0,
    GRUNDY_WRONG = 1,
    GRUNDY_MALFORMED =
        2 /* the first fault is an answer that is missing, extra, or no answer at all */
} grundy_finding;

GRUNDY_API grundy_status grundy_check(grundy_game *game, grundy_input input, grundy_input answers,
                                      const char *const *options, grundy_output output,
                                      grundy_finding *finding, grundy_record *record,
                                      grundy_error *error);
GRUNDY_API grundy_status grundy_validate(grundy_game *game, const grundy_input *inputs,
                                         size_t count, const char *const *options,
                                         grundy_output output, grundy_finding *finding,
                                         grundy_error *error);
GRUNDY_API grundy_status grundy_generate(grundy_game *game, const char *const *options,
                                         grundy_output output, grundy_error *error);

/*
 * A solution under test. It writes its answers, and stops if that fails. GRUNDY_BAD_INPUT means
 * that it failed on this input, as its message says. Any other error ends the test.
 */
typedef struct {
    grundy_status (*solve)(void *context, const char *input, size_t nbytes, grundy_output answers,
                           grundy_error *failure);
    void *context;
} grundy_solver;

/* The output gets the shrunk input of a failure, and the observer's notes explain it. */
GRUNDY_API grundy_status grundy_stress(grundy_game *game, const char *const *options,
                                       grundy_solver solver, grundy_output output,
                                       grundy_finding *finding, grundy_error *error);

typedef struct {
    const char *folder;  /* that is to be made */
    const char *program; /* the path of the command `grundy`, for the validators to copy */
    const grundy_input *samples;
    size_t nsamples;      /* with none, one is made */
    grundy_solver solver; /* the setter's solution; its `solve` may be NULL */
} grundy_packaging;

/*
 * The folder appears whole or not at all, and then the output gets the report. To list the
 * program's shared libraries, this starts their loader as a child process.
 */
GRUNDY_API grundy_status grundy_package(grundy_game *game, const grundy_packaging *packaging,
                                        const char *const *options, grundy_output output,
                                        grundy_error *error);

GRUNDY_API grundy_status grundy_write_solution(grundy_game *game, const char *const *numbers,
                                               size_t count, const char *const *options,
                                               grundy_output output, grundy_error *error);
GRUNDY_API grundy_status grundy_write_table(grundy_game *game, const char *const *options,
                                            grundy_output output, grundy_error *error);

typedef struct {
    uint64_t low, high; /* the number is low + high * 2^64 */
} grundy_wide;

typedef struct {
    grundy_wide positions, wins, losses, draws;
} grundy_counts;

/* What `table --print count` writes. Its options are "from", "to", "slice", "heaps" and "modulo".
 */
GRUNDY_API grundy_status grundy_count(grundy_game *game, const char *const *options,
                                      grundy_counts *counts, grundy_error *error);

/* Writes a script for one of these programs. The option "format" is "png" or "svg". */
typedef enum { GRUNDY_GNUPLOT = 0, GRUNDY_DOT = 1 } grundy_plotter;
GRUNDY_API grundy_status grundy_write_plot(grundy_game *game, const char *const *options,
                                           grundy_output output, grundy_plotter *plotter,
                                           grundy_error *error);

/* A certificate is made if it has a `write`, and the period is proved. */
GRUNDY_API grundy_status grundy_write_period(grundy_game *game, const char *const *options,
                                             grundy_output output, grundy_output certificate,
                                             bool *is_proved, grundy_error *error);

typedef enum {
    GRUNDY_UNPROVED = 0,
    GRUNDY_BY_AUTOMATON = 1,
    GRUNDY_BY_PERIOD = 2,
    GRUNDY_BY_THEOREM = 3
} grundy_method;

#define GRUNDY_FIBONACCI 0 /* in place of a base */

typedef struct {
    grundy_method by;
    grundy_sequence sequence; /* that is proved */
    unsigned base;            /* of an automaton's digits */
    uint64_t nstates;
    grundy_period period;
    char reason[512]; /* if nothing is proved */
} grundy_proof;

/*
 * Tries the values and then the outcomes, or just what "print" names. Proving nothing is no error.
 * Under the "format" "dot", it seeks only an automaton, and writes nothing if there is none.
 * A certificate is made if it has a `write`, and something is proved.
 */
GRUNDY_API grundy_status grundy_prove(grundy_game *game, const char *const *options,
                                      grundy_output output, grundy_output certificate,
                                      grundy_proof *proof, grundy_error *error);

typedef struct {
    uint64_t nproved, nunproved, nrefused;
} grundy_survey;

/*
 * The periods of many games, in order. A refused game gets a note, and the rest go on. The first
 * gives each game all threads in turn; the second reads a game per line, and spreads them.
 */
GRUNDY_API grundy_status grundy_survey_games(const char *const *games, size_t count,
                                             const char *const *options,
                                             const grundy_watcher *watcher, grundy_output output,
                                             grundy_survey *totals, grundy_error *error);
GRUNDY_API grundy_status grundy_survey_file(grundy_input games, const char *const *options,
                                            const grundy_watcher *watcher, grundy_output output,
                                            grundy_survey *totals, grundy_error *error);

#ifdef __cplusplus
}
#endif

#endif
