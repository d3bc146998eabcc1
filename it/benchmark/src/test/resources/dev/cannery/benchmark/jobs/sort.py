rows = read_payments("payments.csv").sort(["due", "amount", "number"], descending=[False, True, False])
