/* However the program ends, it leaves no temporary file. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include <stdbool.h>

void signals_install(void);

/* Until this is called, exit() counts as an error. */
void signals_allow_exit(void);

/* Like `mkstemp`, for up to two files at a time. The path must stay valid until it is dropped. */
int signals_make_temporary(char *path);
void signals_drop_temporary(const char *path, bool remove);

#endif
