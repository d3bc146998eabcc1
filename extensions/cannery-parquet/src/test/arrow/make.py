"""Writes the files beside it, which hold what DuckDB cannot write. Needs pyarrow."""
import datetime as dt
import os
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

os.chdir(os.path.dirname(os.path.abspath(__file__)))

moments = [dt.datetime(1, 1, 1), dt.datetime(1969, 12, 31, 23, 59, 59, 999999), dt.datetime(9999, 12, 31, 1), None]
pq.write_table(pa.table({"at": moments}), "int96.parquet", use_deprecated_int96_timestamps=True, store_schema=False)

odd = {
    "half": pa.array([1.5, -65504.0, 2.0**-24], pa.float16()),
    "nothing": pa.nulls(3),
    "clock": pa.array([0, 1, 86_399_999], pa.time32("ms")),
    "wide": pa.array([Decimal("-0.01"), Decimal("9" * 63 + ".99"), None], pa.decimal256(65, 2)),
    "wider": pa.array([Decimal("1.50"), Decimal(10**70), None], pa.decimal256(76, 2)),
}
pq.write_table(pa.table(odd), "odd.parquet", store_schema=False)

ids = range(300)
pages = {
    "id": ids,
    "name": [None if i % 7 == 0 else f"name {i}" for i in ids],
    "flag": [i % 3 == 0 for i in ids],
    "ratio": [i / 4 for i in ids],
    "list": [list(range(i % 4)) for i in ids],
}
encodings = {"id": "DELTA_BINARY_PACKED", "name": "DELTA_BYTE_ARRAY", "flag": "RLE", "ratio": "BYTE_STREAM_SPLIT"}
pq.write_table(pa.table(pages), "pages-v2.parquet", data_page_version="2.0", data_page_size=1, write_batch_size=100,
               use_dictionary=["list.list.element"], column_encoding=encodings, compression="zstd",
               write_page_checksum=True, write_statistics=False, store_schema=False)
