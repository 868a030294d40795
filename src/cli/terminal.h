/* Standard error: notes, errors, and a progress line when it is a terminal. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "base/settings.h"

grundy_observer terminal_observer(void);
void terminal_clear_progress(void);

/* Prints "grundy: ", the text and a line end. */
void terminal_say(const char *text);

#endif
