schema = {
    "id": pl.Int64,
    "method": pl.String,
    "received": pl.Datetime("us"),
    "client": pl.Struct({"account": pl.Int64, "city": pl.String}),
    "path": pl.String,
    "agent": pl.String,
    "status": pl.Int32,
    "labels": pl.List(pl.String),
}
rows = (
    pl.scan_ndjson("requests.jsonl", schema=schema)
    .filter((col.method != "HEAD") & (col.status < 400) & (col.labels.list.len() > 0))
    .explode("labels", empty_as_null=True)
    .with_columns(col.received.dt.strftime("%Y-%m-%dT%H:%M:%S"), city=col.client.struct.field("city"))
    .drop("client")
    .rename({"labels": "tag"})
)
