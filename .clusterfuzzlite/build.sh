#!/bin/bash -eu
exec "$SRC/perfcore/fuzz/build.sh" "$@"
