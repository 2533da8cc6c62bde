services:
  tablekeeper:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the campaigns are kept on the volume.
      DATA_DIR: /data
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
