# yaml-language-server: $schema=../../../target/cannery/pipeline.schema.json
description: Copies every table of a PostgreSQL database, and keeps the copy current.
params:
  source: {env: SHOP_URL, help: 'The JDBC URL of the database to copy'}
  username: {env: SHOP_USER}
  password: {env: SHOP_PASSWORD, secret: true}
  target: {default: 'jdbc:sqlite:target/replica.db', help: 'The JDBC URL of the copy'}
sources:
  - name: shop
    cdc:
      url: ${source}
      username: ${username}
      password: ${password}
      tables: /.*/
sinks:
  - name: copy
    jdbc:
      url: ${target}
