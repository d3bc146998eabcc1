# tags: scaling
description: Nested JSON Lines; filter and unwind.
sources:
  - name: requests
    file: requests.jsonl
    schema:
      fields:
        id: bigint
        method: string
        received: timestamp
        client: "struct<account: bigint, city: string>"
        path: string
        agent: string
        status: int
        labels: array<string>
transforms:
  - {name: served, filter: record.method != 'HEAD' && record.status < 400}
  - {name: place, set: {city: record.client.city}, drop: [client]}
  - {name: each, unwind: {field: labels, as: tag}}
sinks:
  - {name: out, file: out.jsonl}
