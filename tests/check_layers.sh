#!/bin/sh
# Fails when a folder includes a header of a folder above it.
status=0
above=
for layer in tui app plot io infer model graph base; do
    if [ -n "$above" ] && grep -rnE "#include \"linklens/($above)/" "src/$layer" "include/linklens/$layer"; then
        echo "$layer may include only the folders below it" >&2
        status=1
    fi
    above="${above:+$above|}$layer"
done
exit $status
