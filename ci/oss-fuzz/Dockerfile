FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    libexpat1-dev libjansson-dev libxxhash-dev make zip
# For OSS-Fuzz, which builds in its own repository, put a `git clone` in this line's place.
COPY . $SRC/ordeal
WORKDIR $SRC/ordeal
RUN cp ci/oss-fuzz/build.sh $SRC/
