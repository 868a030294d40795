/* Reading that goes on through signals, and waits on descriptors that do not block. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include <stdbool.h>
#include <stdio.h>

/* Like `fread`: short only at the end or after an error, which is left in `errno`. */
size_t file_read(FILE *stream, char *bytes, size_t nbytes);

/* Waits for one byte, and then reads only what the writer has sent so far. */
size_t file_read_ready(FILE *stream, char *bytes, size_t nbytes);

/* Could a read start now? After `nbytes_before` in one go, the writer gets a moment to send more.
 */
bool file_is_ready(FILE *stream, size_t nbytes_before);

/* For a stream that nobody has read yet. What stdio has buffered, `poll` cannot see. */
void file_unbuffer_if_live(FILE *stream);

#endif
