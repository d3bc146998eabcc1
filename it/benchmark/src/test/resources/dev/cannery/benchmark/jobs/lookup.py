payers = read_users("users.csv").select("user_name", "email", payer="id")
rows = read_payments("payments.csv").join(payers, on="payer", how="left")
