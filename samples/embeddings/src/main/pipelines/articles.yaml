# yaml-language-server: $schema=../../../target/cannery/pipeline.schema.json
description: Cuts articles into pieces and embeds each, with a model that runs in the jar.
params:
  input: articles.jsonl
  output: out/vectors.jsonl
sources:
  - name: articles
    file: ${input}
    schema:
      fields:
        id: bigint not null
        text: string
      primary_key: [id]
transforms:
  - name: pieces
    chunk: {field: text, size: 120, overlap: 20}
  - name: vectors
    embed:
      fields: {vector: text}
  - name: overview
    set: {dimensions: size(record.vector)}
    drop: [vector]
sinks:
  - name: out
    input: vectors
    file: {path: "${output}", format: jsonl}
  - name: screen
    file: {path: "-", format: jsonl}
