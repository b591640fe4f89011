FROM python:3.11-slim
RUN useradd --create-home segue && install -d -o segue /data /models
COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source
USER segue
ENV SEGUE_DATA_DIR=/data SEGUE_MODELS__CACHE_DIR=/models
# The models are part of the image, so that a container starts without the network.
RUN python -c "from segue.runtime import Runtime; from segue.settings import load_settings; Runtime(load_settings()).models.fetch()"
WORKDIR /home/segue
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz', timeout=5)"]
CMD ["segue", "serve", "--host", "0.0.0.0"]
