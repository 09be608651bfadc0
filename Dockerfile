FROM node:24-bookworm-slim AS build
WORKDIR /build
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
# A dependency needs HOME, which a platform that picks its own user id would leave unset.
ENV NODE_ENV=production HOME=/data AUTO_ONCALL_HTTP_HOST=0.0.0.0 AUTO_ONCALL_DATA_DIR=/data
WORKDIR /app
COPY --from=build /build/package.json /build/crontab ./
COPY --from=build /build/node_modules node_modules
COPY --from=build /build/dist dist
COPY --from=build /build/sql sql
COPY --from=build /build/assets assets
RUN chmod +x dist/lib/cli/main.js && ln -s /app/dist/lib/cli/main.js /usr/local/bin/auto-oncall \
  && install -d -o 1000 -g 1000 /data
# The image's "node" user, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8787
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:' + (process.env.AUTO_ONCALL_HTTP_PORT || 8787) + '/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]
# No shell and no npx in between, so SIGTERM reaches the worker.
ENTRYPOINT ["auto-oncall"]
CMD ["start"]
