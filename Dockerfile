FROM node:26-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts && npm pack && mv evalens-*.tgz /evalens.tgz

FROM node:26-slim
RUN --mount=from=build,source=/evalens.tgz,target=/evalens.tgz npm install --global /evalens.tgz \
  && npm cache clean --force && install --directory --owner node /data
USER node
ENV EVALENS_DATA_DIR=/data EVALENS_LOG_LEVEL=info
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["evalens"]
CMD ["serve", "--host", "0.0.0.0"]
