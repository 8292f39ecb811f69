name: meteorites
database: meteorites.duckdb

vars:
  first_year: 1950

sources:
  landings:
    path: data/synthetic_landings.csv

models:
  staging: {materialized: view}

summary:
  - {title: Rows in each table, model: marts.row_counts}
