# Writes the sales example's two binary inputs from the CSV files in seeds/.
name: sales_originals
database: originals.duckdb

exports:
  - {relations: [users, orders], to: ../data/shop.sqlite}
  - {relations: [january, february], to: ../data/markets.xlsx}
