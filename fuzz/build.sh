#!/bin/bash -eu
# Builds the fuzz targets as OSS-Fuzz and ClusterFuzzLite expect: with $CXX, $CXXFLAGS and $LIB_FUZZING_ENGINE,
# from $SRC/perfcore, through $WORK, into $OUT. Arguments name targets; the default is all. $JOBS limits the compilers.
root=$SRC/perfcore
mkdir -p "$WORK/perfcore" "$OUT"
make --silent -C "$WORK/perfcore" -f "$root/fuzz/targets.mk" -j"${JOBS:-$(nproc)}" ROOT="$root" "$@"
