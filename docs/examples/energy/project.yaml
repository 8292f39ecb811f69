name: energy
database: energy.duckdb

sources:
  readings:
    path: data/synthetic_readings.csv
