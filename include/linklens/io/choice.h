/* The settings that name nodes and choose among them: labels, columns and drop. */
#ifndef LINKLENS_IO_CHOICE_H
#define LINKLENS_IO_CHOICE_H

#include "linklens/io/reading.h"

typedef enum {
    CHOICE_OPEN,   /* neither setting has a say */
    CHOICE_WANTED, /* --columns lists it */
    CHOICE_DROPPED
} Choice;

/* A choice for each name, or NULL. A word that is both a name and a position is the name. */
Choice *choice_make(const Reading *reading, const Names *names);

/* Reads `count` names from the file that --labels gives. */
bool choice_read_labels(const Reading *reading, size_t count, Names *labels);

/* Replaces the names by those labels, if the setting is given. */
bool choice_relabel(const Reading *reading, Names *names);

/* Keeps the names that are not CHOICE_DROPPED. */
bool choice_keep_names(Task *task, const Choice *choices, Names *names);

#endif
