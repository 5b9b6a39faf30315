FROM python:3.13-slim-bookworm AS build
WORKDIR /source
COPY requirements.txt ./
RUN python -m venv /opt/bot \
    && /opt/bot/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/bot/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim-bookworm
RUN useradd --uid 2048 --no-create-home bot \
    && install -d -o bot /data
COPY --from=build /opt/bot /opt/bot
ENV PATH=/opt/bot/bin:$PATH
USER 2048
# The database is made in the working directory.
WORKDIR /data
# Hosts who named no volume have their games in this one. Railway refuses it: see Dockerfile.railway.
VOLUME /data
ENTRYPOINT ["2048-bot"]
