name: sales
database: sales.duckdb

vars:
  min_age: 16
  max_age: 110
  unusual_z_score: 3.0

sources:
  shop_users:
    sqlite: data/shop.sqlite
    table: users
  shop_orders:
    sqlite: data/shop.sqlite
    table: orders
    cursor: updated_at
    unique_key: order_id
  app_users:
    api:
      # Without USERS_API, the responses saved in data/api stand in for the server.
      url: ${USERS_API:-data/api}/users.json
      bearer_token: ${USERS_API_TOKEN:-}
      records: data
      paging: {type: link, next: links.next, total: meta.total}
  store_orders:
    path: data/stores/*.csv
  market_orders:
    path: data/markets.xlsx
    sheet: "*"

models:
  staging: {materialized: view}

summary:
  - {title: Rows kept and dropped, model: reports.row_outcomes}
  - {title: Quality, model: reports.quality}

exports:
  - {relations: marts.scored_orders, to: exports/orders.csv}
  - {relations: [marts.users, marts.scored_orders, reports], to: exports/sales.xlsx}
