ARG BASE=docker.io/library/python:3.13-slim

FROM ${BASE} AS build
WORKDIR /src
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
COPY requirements/build.txt requirements/image.txt ./
RUN python3 -m venv /tools \
    && /tools/bin/pip install --quiet --require-hashes -r build.txt \
    && python3 -m venv --without-pip /app \
    && /tools/bin/pip --python /app/bin/python install --quiet --require-hashes -r image.txt
COPY . .
RUN /tools/bin/hatchling build --target wheel \
    && /tools/bin/pip --python /app/bin/python install --quiet --no-deps dist/*.whl

FROM ${BASE}
COPY --from=build /app /app
RUN install -d -o 10001 -g 10001 /data
USER 10001:10001
ENV PATH=/app/bin:$PATH PYTHONUNBUFFERED=1 DATA_DIR=/data HEALTH_PORT=8080
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["python", "-c", \
    "import http.client, os, sys; bot = http.client.HTTPConnection('127.0.0.1', int(os.environ['HEALTH_PORT'])); bot.request('GET', '/health'); sys.exit(bot.getresponse().status != 200)"]
ENTRYPOINT ["tablekeeper"]
