/* However the program ends, it leaves no temporary file and no child. */
#ifndef CLI_SYSTEM_SIGNALS_H
#define CLI_SYSTEM_SIGNALS_H

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

#include "grundy.h"

/* An end that is no signal's has this exit code. */
void signals_install(int trouble_code);

/* From now on, the usual requests to end let a table be saved, or a half-made folder be removed. A
 * later one does not. */
void signals_wait_for_saving(grundy_watcher *watcher);

/* Until this is called, exit() counts as an error. */
void signals_allow_exit(void);

/* Around steps that a handler must see all or none of. */
sigset_t signals_block(void);
void signals_unblock(sigset_t before);

/* The process group to end, or 0. */
void signals_watch_group(pid_t group);

/* Like `mkstemp`, for up to two files at a time. The path must stay valid until it is dropped. */
int signals_make_temporary(char *path);
void signals_drop_temporary(const char *path, bool remove);

#endif
