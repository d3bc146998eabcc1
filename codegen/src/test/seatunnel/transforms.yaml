description: Tidy people
sources:
  - name: people
    rows:
      - [1, "Ann|Lee", '{"home": {"zip": 150}}', 7.5, [a, b]]
      - [2, Bo, "{}", null, []]
      - [3, "Cy|null", "{}", 99, null]
    schema:
      fields:
        id: bigint
        name: string
        doc: string
        score: decimal(5,1)
        tags: array<string>
transforms:
  - name: copy
    copy: {was: name}
  - name: split
    split:
      from: name
      separator: "|"
      into: [first, last]
  - name: replace
    replace:
      fields: [first]
      pattern: n+
      with: N
      regex: true
  - name: json-path
    json_path:
      from: doc
      fields:
        zip:
          path: $.home.zip
          type: int
  - name: copy-2
    copy: {code: zip}
  - name: regex-extract
    regex_extract:
      from: was
      pattern: "^(.)"
      into: [initial]
  - name: data-validator
    validate:
      score-range: record.score >= 0 && record.score < 10
      first-not-null: record.first != null
      first-length: size(record.first) >= 2
      first-regex: record.first.matches("(?i)^(?:[a-z]+)$")
    on_error: skip
  - name: filter
    drop: [doc, name, zip]
  - name: filter-row-kind
    type_filter: [insert, update_before, update_after]
  - name: row-kind-extractor
    row_kind_extractor: row_kind
    set:
      row_kind: "{'insert': '+I', 'update_before': '-U', 'update_after': '+U', 'delete': '-D'}[record.row_kind]"
  - name: sql
    sql: |-
      SELECT id, first, last, code, initial, tags, row_kind
      FROM dual WHERE id < 10
  - name: field-mapper
    select:
      id: number
      first: first
      last: last
      code: code
      initial: initial
      tags: tags
      row_kind: op
  - name: metadata
    metadata: {origin: table}
  - name: done
    rename_all: {case: upper, prefix: p_}
sinks:
  - name: console
    file:
      path: "-"
      format: jsonl
