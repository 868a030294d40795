#ifndef REPORTS_CSV_H
#define REPORTS_CSV_H

/* Quotes the text if it needs it, and returns the end. Needs room for twice the text, and 2. */
char *put_csv_cell(char *out, const char *text);

#endif
