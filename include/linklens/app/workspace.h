/* A scene as a versioned JSON file that holds its data, so that it opens the same anywhere. */
#ifndef LINKLENS_APP_WORKSPACE_H
#define LINKLENS_APP_WORKSPACE_H

#include "linklens/app/scene.h"

#define WORKSPACE_EXTENSION ".lens"

bool workspace_save(Task *task, const Scene *scene, const char *path);

/* Replaces *scene, only on success. It runs no commands and reads no other file. */
bool workspace_open(Task *task, const char *path, Scene *scene);

#endif
