# yaml-language-server: $schema=../../../target/cannery/pipeline.schema.json
description: Loads a CSV file of 29 columns into a table. Gravitino knows the columns, and the SQL is generated.
params:
  input: {default: users.csv, help: A CSV file without a header}
  url: {default: "jdbc:sqlite:target/users.db", help: The database}
  username: {default: "", help: Whom to log in as}
  password: {env: DB_PASSWORD, secret: true, default: ""}
sources:
  - name: users
    file: {path: "${input}", header: false}
    schema:
      # Without the Maven property gravitino.url, the build takes the schema from schemas.lock.json.
      schema_url: ${gravitino.url}/api/metalakes/lake/catalogs/local-mysql/schemas/test/tables/demo_user
      sensitive: [password]
sinks:
  - name: database
    jdbc:
      url: ${url}
      username: ${username}
      password: ${password}
      table: demo_user
