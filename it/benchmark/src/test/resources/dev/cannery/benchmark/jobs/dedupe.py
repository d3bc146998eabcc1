rows = read_payments("payments.csv").unique(subset="payer", keep="first", maintain_order=True)
