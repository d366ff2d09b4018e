#!/bin/sh
# Prints the C source that defines SAMPLES (app/samples.h) from the files given.
set -eu
echo '#include "linklens/app/samples.h"'
index=0
for file; do
    echo "static const unsigned char FILE_$index[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    index=$((index + 1))
done
echo 'const Sample SAMPLES[] = {'
index=0
for file; do
    echo "{\"${file#samples/}\", (const char *)FILE_$index, sizeof FILE_$index - 1},"
    index=$((index + 1))
done
echo '{NULL, NULL, 0}};'
