/* GSL's default error handler aborts the program. */
#ifndef LINKLENS_INFER_GSL_GUARD_H
#define LINKLENS_INFER_GSL_GUARD_H

/* Turns it off. Call it before anything in GSL that can report an error. */
void gsl_guard(void);

#endif
