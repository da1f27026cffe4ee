# Build from the project's folder: docker build --file deploy/Dockerfile .
FROM python:3.15-slim AS build
WORKDIR /source
COPY pyproject.toml requirements.lock README.md ./
COPY league league
COPY ratings ratings
COPY static static
COPY templates templates
RUN python -m venv /opt/club-league \
    && /opt/club-league/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.15-slim
RUN useradd --uid 1000 --user-group --home-dir /data club-league \
    && install --directory --owner club-league --group club-league --mode 700 /data
COPY --from=build /opt/club-league /opt/club-league
ENV PATH=/opt/club-league/bin:$PATH \
    LEAGUE_DATA_DIR=/data \
    PYTHONUNBUFFERED=1
USER club-league
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["club-league", "serve", "--host", "0.0.0.0"]
