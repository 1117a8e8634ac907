FROM python:3.11-slim

# Chromium draws PDFs, GIFs and decks. tini is process 1, and collects the processes that Chromium leaves behind.
RUN apt-get update \
    && apt-get install -y --no-install-recommends chromium fonts-liberation fonts-dejavu-core tini \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /source
COPY pyproject.toml requirements.txt README.md LICENSE app.py ./
COPY .streamlit .streamlit
COPY pages pages
COPY pushviz pushviz
RUN pip install --no-cache-dir -r requirements.txt .

RUN useradd --create-home pushviz
USER pushviz
WORKDIR /home/pushviz
EXPOSE 8501
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('/'.join(filter(None, ['http://127.0.0.1:8501', os.environ.get('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/'), '_stcore/health'])), timeout=5)"]
ENTRYPOINT ["tini", "--"]
CMD ["pushviz", "--address", "0.0.0.0", "--port", "8501", "--no-browser"]
