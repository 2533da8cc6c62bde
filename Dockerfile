ARG BASE=python:3.13-slim

FROM ${BASE} AS build
WORKDIR /src
COPY requirements/image.txt .
RUN python3 -m venv /app && /app/bin/pip install --no-cache-dir --require-hashes -r image.txt
COPY . .
RUN /app/bin/pip install --no-cache-dir --no-deps .

FROM ${BASE}
COPY --from=build /app /app
RUN install -d -o 10001 -g 10001 /data
USER 10001:10001
ENV PATH=/app/bin:$PATH DATA_DIR=/data
VOLUME /data
ENTRYPOINT ["tablekeeper"]
