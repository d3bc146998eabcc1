SELECT n AS id,
       pick(n, 'method', ['GET', 'GET', 'GET', 'POST', 'PUT', 'HEAD']) AS method,
       strftime(timestamp '2022-01-01' + to_seconds(draw(n, 'received', 120000000)), '%Y-%m-%dT%H:%M:%S') AS received,
       {account: draw(n, 'account', ROW_COUNT),
        city: pick(n, 'city', ['Lagos', 'São Paulo', 'Kraków', '大阪', 'Perth', 'Reykjavík', 'Quito'])} AS client,
       '/' || pick(n, 'area', words) || '/' || pick(n, 'item', words) || '?page=' || draw(n, 'page', 100000) AS path,
       pick(n, 'agent', [null, null, 'Browser/7.1 (X11; Linux)', 'crawler "polite" 2.0']) AS agent,
       pick(n, 'status', [200, 200, 200, 200, 201, 304, 404, 500]) AS status,
       [pick(n, 'first', words), pick(n, 'second', words), pick(n, 'third', words)][:draw(n, 'labels', 4)] AS labels
FROM (SELECT n, ['basket', 'search', 'mobile', 'cached', 'beta', 'account', 'help', 'offer'] AS words
      FROM range(1, ROW_COUNT + 1) numbers(n))
