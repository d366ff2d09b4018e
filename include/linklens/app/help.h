/* Usage, the manual's list of commands and shell completion, all from the command table. */
#ifndef LINKLENS_APP_HELP_H
#define LINKLENS_APP_HELP_H

#include <stdio.h>

void help_print_usage(FILE *out);
void help_print_roff(FILE *out);
void help_print_bash_completion(FILE *out);

/* Fills lines of up to 79 columns. The first starts with `lead`, the others with as many spaces. */
void help_print_wrapped(FILE *out, const char *lead, const char *text);

#endif
