import polars as pl
from polars import col, lit

TYPES = {
    "tinyint": pl.Int8,
    "int": pl.Int32,
    "bigint": pl.Int64,
    "decimal(10,2)": pl.Decimal(10, 2),
    "decimal(12,2)": pl.Decimal(12, 2),
    "string": pl.String,
    "date": pl.Date,
    "timestamp": pl.Datetime("us"),
}
options = {}


def read_table(file, columns):
    return pl.scan_csv(file, schema={name: TYPES[kind] for name, kind in columns.items()})


def read_users(file):
    return read_table(file, USER_COLUMNS)


def read_payments(file):
    return read_table(file, {"number": "bigint", "payer": "bigint", "amount": "decimal(10,2)", "due": "date"})


def save(rows, file, **options):
    """Runs on the streaming engine."""
    if file.endswith(".parquet"):
        rows.sink_parquet(file, **{"compression": "snappy", **options})
    elif file.endswith(".jsonl"):
        rows.sink_ndjson(file, **options)
    else:
        rows.sink_csv(file, datetime_format="%Y-%m-%d %H:%M:%S", **options)


