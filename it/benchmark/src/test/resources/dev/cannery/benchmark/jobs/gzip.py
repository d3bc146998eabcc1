rows = (
    read_users("users.csv.gz")
    .filter((col.status == 1) & (col.is_deleted == 0))
    .drop("password")
    .rename({"user_code": "code", "user_name": "name"})
    .with_columns(pl.when(col.balance > 1000).then(lit("premium")).otherwise(lit("standard")).alias("tier"))
)
