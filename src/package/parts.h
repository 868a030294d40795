/* What the parts of a package share. */
#ifndef PACKAGE_PARTS_H
#define PACKAGE_PARTS_H

#include "catalog/catalog.h"
#include "package/escape.h"
#include "package/folder.h"

enum { GROUP_NAME_NBYTES = 64 };

/* The secret tests of one subtask, or of the whole limits. */
struct group {
    const char *subtask;          /* empty for the whole limits */
    char name[GROUP_NAME_NBYTES]; /* of its folder; empty if the problem has no subtasks */
};

struct package {
    const grundy_packaging *asked;
    struct settings settings; /* with no progress, which would hide that of the whole */
    const grundy_watcher *watcher;
    struct buffer source;    /* the problem file */
    struct grundy_game game; /* of just that text */
    struct text title;
    struct group *groups;
    size_t ngroups;
    bool has_many_answers; /* any winning move is right */
    struct folder folder;
    size_t longest_answer_nbytes;
    struct sink report; /* a page, which is shown once the folder is whole */
    grundy_error *error;
};

bool list_groups(struct package *package);

/* It refuses samples that are not valid, and a solution that fails. */
bool add_tests(struct package *package, const struct buffer *samples);
bool add_validators(struct package *package);
bool add_statement(struct package *package);

/* Those options of `gen` and `check` that decide what is within reach, each after a blank. */
void put_budgets(struct sink *page, const struct settings *settings);

/* The rest of a line of the problem file. */
struct text source_from(const struct package *package, struct place place);

#endif
