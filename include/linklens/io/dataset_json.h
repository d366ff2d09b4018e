/* A dataset inside a workspace. It comes back exactly. */
#ifndef LINKLENS_IO_DATASET_JSON_H
#define LINKLENS_IO_DATASET_JSON_H

#include "linklens/io/dataset.h"

#include <jansson.h>

json_t *dataset_to_json(Task *task, const Dataset *dataset);

/* Checks every promise that Dataset, Network and Observations make: the file may be damaged. */
bool dataset_from_json(Task *task, const json_t *json, Dataset *dataset);

#endif
