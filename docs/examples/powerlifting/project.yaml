name: powerlifting
database: powerlifting.duckdb

sources:
  workouts:
    path: data/synthetic_workouts.csv

seeds: {schema: seeds}

models:
  staging: {materialized: view}

summary:
  - {title: Training by body part, model: reports.body_part_totals}
