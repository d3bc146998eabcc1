SELECT n AS level, 'Level ' || n AS title FROM range(1, 10) numbers(n)
