SELECT id, method, strftime(received, '%Y-%m-%dT%H:%M:%S') AS received, path, agent, status, unnest(labels) AS tag, client.city AS city
FROM read_json('requests.jsonl', format = 'newline_delimited', columns = {
  id: 'bigint', method: 'string', received: 'timestamp', client: 'struct(account bigint, city string)',
  path: 'string', agent: 'string', status: 'int', labels: 'string[]'})
WHERE method <> 'HEAD' AND status < 400
