# Any glibc image with Python 3.11 or later, pip and libstdc++ will do.
ARG BASE_IMAGE=python:3.11-slim-bookworm

FROM ${BASE_IMAGE} AS build
ARG UV_VERSION=0.13.15
RUN python3 -m pip install --no-cache-dir --target /opt/uv "uv==${UV_VERSION}"
ENV PATH=/opt/uv/bin:$PATH \
    UV_PROJECT_ENVIRONMENT=/opt/desk \
    UV_PYTHON_DOWNLOADS=never \
    UV_COMPILE_BYTECODE=1 \
    UV_NO_CACHE=1
WORKDIR /source
# Dependencies first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --extra providers --no-install-project
COPY . .
RUN uv sync --locked --no-dev --extra providers --no-editable

FROM ${BASE_IMAGE}
RUN groupadd --gid 10001 desk \
    && useradd --uid 10001 --gid desk --home-dir /data --shell /usr/sbin/nologin desk \
    && install -d -o desk -g desk -m 0700 /data
COPY --from=build /opt/desk /opt/desk
ENV PATH=/opt/desk/bin:$PATH \
    DESK_DATA_DIR=/data \
    PYTHONUNBUFFERED=1
# By number, so that Kubernetes can check runAsNonRoot.
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Liveness, not readiness: a database outage is no reason to restart the desk.
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python3", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["desk"]
CMD ["serve", "--host", "0.0.0.0"]
