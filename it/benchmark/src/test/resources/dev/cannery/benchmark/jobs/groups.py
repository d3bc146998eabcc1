rows = (
    read_payments("payments.csv")
    .group_by("payer")
    .agg(pl.len().alias("payments"), col.amount.sum().alias("paid"), col.due.max().alias("last_due"))
)
