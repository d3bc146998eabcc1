keys = ["updated_by", "gender", "level"]
rows = (
    read_users("users.csv")
    .group_by(keys)
    .agg(pl.len().alias("members"), col.balance.sum().alias("held"), col.created_time.max().alias("newest"))
    .sort(keys)
)
