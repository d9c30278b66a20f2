# For projects/perfcore/ in OSS-Fuzz. The owner sets REPOSITORY to the main_repo of project.yaml.
FROM gcr.io/oss-fuzz-base/base-builder
ARG REPOSITORY=
RUN git clone --depth 1 "$REPOSITORY" "$SRC/perfcore"
RUN cp "$SRC/perfcore/fuzz/build.sh" "$SRC/build.sh"
WORKDIR $SRC/perfcore
