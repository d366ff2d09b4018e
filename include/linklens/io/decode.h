/* From a file's bytes to UTF-8. */
#ifndef LINKLENS_IO_DECODE_H
#define LINKLENS_IO_DECODE_H

#include "linklens/io/reading.h"

/* Refuses a format that we know but do not read, naming it and the way out. */
bool decode_check_format(const Reading *reading);

/* Sets the reading's text from its view, by the `encoding` setting. Other encodings than UTF-8
 * replace the view with a converted copy. */
bool decode_text(Reading *reading);

#endif
