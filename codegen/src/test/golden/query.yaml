description: "SQL with a lateral view: a failure leaves one element, not the loop."
sources:
  - name: posts
    file: posts.jsonl
    schema:
      fields: {id: int, tags: array<string>, views: bigint}
transforms:
  - name: tags
    sql: |
      SELECT id, UPPER(tag) AS tag, TRY_CAST(tag AS INT) AS number, views * 2 AS weight
      FROM posts LATERAL VIEW EXPLODE(tags) AS tag
      WHERE tag LIKE '#%'
sinks:
  - {name: out, file: out.csv}
