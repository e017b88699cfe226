# The service. Untested: no container engine was at hand. See docs/production.md.
FROM python:3.13-slim
COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"
# A home that any user can keep caches in, so that --user can name the owner of /data.
ENV HOME=/tmp
USER 1000
EXPOSE 8000
ENTRYPOINT ["reviewpick"]
CMD ["serve", "/data/shop.db", "--host", "0.0.0.0"]
