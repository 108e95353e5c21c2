# From the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml requirements.txt constraints.txt README.md ./
COPY scripts scripts
COPY games games
COPY classroom classroom
COPY analytics analytics
COPY templates templates
COPY static static
COPY docs docs
RUN python -m venv /opt/sumsleuth
RUN /opt/sumsleuth/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --home-dir /data sumsleuth \
    && install -d -m 700 -o sumsleuth -g sumsleuth /data
COPY --from=build /opt/sumsleuth /opt/sumsleuth
ENV PATH=/opt/sumsleuth/bin:$PATH SUMSLEUTH_HOME=/data
USER sumsleuth
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["sumsleuth", "serve"]
