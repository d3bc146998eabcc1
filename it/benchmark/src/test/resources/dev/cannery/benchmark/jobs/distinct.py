rows = (
    read_payments("payments.csv")
    .group_by("due")
    .agg(col.payer.n_unique().alias("payers"), col.amount.sum().alias("paid"))
    .sort("due")
)
