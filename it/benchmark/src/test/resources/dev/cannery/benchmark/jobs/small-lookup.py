levels = read_table("levels.csv", {"level": "int", "title": "string"})
rows = read_users("users.csv").join(levels, on="level", how="left")
