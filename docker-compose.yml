# Set NEO4J_PASSWORD and WORDWEFT_TOKEN, here in a file called .env or in the environment. See docs/service.md.
services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Choose a password of 8 characters or more, without a slash}
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_server_memory_heap_max__size: 2G
      NEO4J_server_memory_pagecache_size: 1G
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD-SHELL", 'NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell "RETURN gds.version()"']
      interval: 15s
      timeout: 20s
      start_period: 3m

  wordweft:
    build: .
    command: ["serve", "--host", "0.0.0.0"]
    restart: unless-stopped
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      WORDWEFT_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Choose a password of 8 characters or more, without a slash}
      WORDWEFT_TOKEN: ${WORDWEFT_TOKEN:?Choose a token of 16 characters or more}
    ports:
      - 127.0.0.1:8400:8400
    volumes:
      - cache:/cache
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - >-
          import http.client, os;
          service = http.client.HTTPConnection("127.0.0.1", 8400);
          service.request("GET", "/progress", headers={"Authorization": "Bearer " + os.environ["WORDWEFT_TOKEN"]});
          assert service.getresponse().status == 200
      interval: 15s
      timeout: 10s
      start_period: 1m

volumes:
  data:
  cache:
