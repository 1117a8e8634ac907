# Two replicas behind nginx, at http://HOST:8080/pushviz/. See docs/hosting.md.
x-replica: &replica
  build: ..
  restart: unless-stopped
  mem_limit: 2g
  environment:
    STREAMLIT_SERVER_BASE_URL_PATH: pushviz

services:
  replica1: *replica
  replica2: *replica
  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    depends_on: [replica1, replica2]
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
