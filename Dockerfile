FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
# Installing builds the page, which needs Node.js.
COPY --from=node /usr/local /opt/node
ENV PATH=$PATH:/opt/node/bin
WORKDIR /source
COPY . .
RUN python -m venv /opt/greenlight && /opt/greenlight/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 greenlight && install -d -o greenlight -m 700 /data
COPY --from=build /opt/greenlight /opt/greenlight
ENV PATH=/opt/greenlight/bin:$PATH PYTHONUTF8=1 GREENLIGHT_HOME=/data GREENLIGHT_LOG_FORMAT=json
USER greenlight
WORKDIR /data
VOLUME /data
EXPOSE 8642
ENTRYPOINT ["greenlight"]
CMD ["serve", "--host", "0.0.0.0", "--no-browser"]
