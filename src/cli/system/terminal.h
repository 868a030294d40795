/* Standard error: notes, errors, and a progress line when it is a terminal. */
#ifndef CLI_SYSTEM_TERMINAL_H
#define CLI_SYSTEM_TERMINAL_H

#include "grundy.h"

grundy_watcher terminal_observer(void);
void terminal_clear_progress(void);

/* Like descriptor_write, for bytes that may reach the screen: the progress line makes way. */
int terminal_write_results(int descriptor, const char *bytes, size_t nbytes);

/* Prints the text as it is. */
void terminal_put(const char *text);

/* Prints "grundy: ", the text and a line end. */
void terminal_say(const char *text);

#endif
