#!/bin/bash
# Installs from the release archive, removes the sources, and uses what was installed.
set -euo pipefail
dist=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "the installed program failed at line $LINENO" >&2' ERR

$MAKE -s dist
mv "$dist.tar.gz" "$work"
cd "$work"
tar -xzf "$dist.tar.gz"
$MAKE -s -C "$dist" install DESTDIR="$work/staged here" PREFIX=/opt
$MAKE -s -C "$dist" install PREFIX="$work/prefix"
diff -r "staged here/opt" prefix
$MAKE -s -C "$dist" uninstall DESTDIR="$work/staged here" PREFIX=/opt
[ -z "$(find "staged here" -type f)" ]
rm -r "$dist"

export PATH=$work/prefix/bin:$PATH XDG_STATE_HOME=$work/state
[ "$(linklens --version)" = "${dist/-/ }" ]
[ "$(find prefix/share/man -type f | wc -l)" = 3 ]
linklens summary sample:fmri_timeseries.csv >summary
grep -q '250 samples' summary
for lesson in $(linklens lesson | cut -d ' ' -f 1); do
    linklens lesson "$lesson" >lesson
    [ -s lesson ]
done

touch screen
{
    for _ in {1..300}; do grep -q Histogram screen && break || sleep 0.1; done
    printf q
} | TERM=xterm script -qefc 'stty rows 24 cols 80; linklens' screen >/dev/null
grep -q Histogram screen

source prefix/share/bash-completion/completions/linklens
COMP_WORDS=(linklens summary x --correction b) COMP_CWORD=4
_linklens
[ "${COMPREPLY[*]}" = bonferroni ]
echo "$dist installs and runs"
