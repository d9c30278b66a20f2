FROM gcr.io/oss-fuzz-base/base-builder
COPY . $SRC/perfcore
COPY .clusterfuzzlite/build.sh $SRC/build.sh
WORKDIR $SRC/perfcore
