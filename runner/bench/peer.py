"""The core job in Polars, for comparison: peer.py PLAN.json FILE.csv sqlite|parquet.

The plan names the file's location and date columns, and each result column's range. The job melts the file,
rejects what is out of range, drops equal values of one location, date and parameter, flags pooled outliers
and finds gaps. It writes three tables into the working folder and prints their counts.
"""

import json
import sqlite3
import sys
from pathlib import Path
from typing import TypedDict

import polars as pl


class Plan(TypedDict):
    location: str
    date: list[str]
    ranges: dict[str, list[float]]


SERIES = ["location", "parameter"]
VALUE = pl.col("value")


def sample_date(columns: list[str], first_row: pl.DataFrame) -> pl.Expr:
    """Read one date column, or a year and a month."""
    if len(columns) == 1:
        return pl.col(columns[0]).str.to_date(strict=False)
    month = "%m" if first_row.item(0, columns[1]).isdigit() else "%b"
    text = pl.concat_str([*map(pl.col, columns), pl.lit("1")], separator="-")
    return text.str.to_date(f"%Y-{month}-%d", strict=False)


def read_results(path: str, plan: Plan) -> pl.LazyFrame:
    sheet = pl.scan_csv(path, infer_schema=False).with_row_index("source_row", 1)
    names = list(plan["ranges"])
    typed = sheet.select(
        "source_row",
        pl.col(names).cast(pl.Float64, strict=False),
        location=pl.col(plan["location"]).str.strip_chars().str.to_uppercase().cast(pl.Categorical),
        sample_date=sample_date(plan["date"], sheet.head(1).collect()),
    )
    melted = typed.unpivot(names, index=["source_row", "location", "sample_date"], variable_name="parameter")
    return melted.cast({"parameter": pl.Enum(names)}).collect().lazy()


def is_in_range(plan: Plan) -> pl.Expr:
    position = pl.col("parameter").to_physical()
    lowest, highest = (pl.lit(pl.Series(side, dtype=pl.Float64)).gather(position) for side in zip(*plan["ranges"].values()))
    return VALUE.is_between(lowest, highest).fill_null(True)


def flag_outliers(distinct: pl.LazyFrame) -> pl.LazyFrame:
    lower, upper = VALUE.quantile(0.25, "linear"), VALUE.quantile(0.75, "linear")
    fences = distinct.group_by("parameter").agg(low=lower - 1.5 * (upper - lower), high=upper + 1.5 * (upper - lower))
    is_outlier = (pl.col("high") > pl.col("low")) & ~VALUE.is_between("low", "high")
    return distinct.join(fences, on="parameter").with_columns(is_outlier=is_outlier).drop("low", "high")


def find_gaps(distinct: pl.LazyFrame) -> pl.LazyFrame:
    date = pl.col("sample_date")
    dates = distinct.select(*SERIES, date).unique().sort(*SERIES, date)
    continues = pl.all_horizontal(pl.col(name) == pl.col(name).shift() for name in SERIES)
    missing = (date.dt.year() * 12 + date.dt.month()).diff() - 1
    return dates.with_columns(missing_months=missing).filter(continues, pl.col("missing_months") > 0)


def store(name: str, table: pl.DataFrame, sink: str) -> None:
    if sink == "parquet":
        table.write_parquet(f"{name}.parquet")
        return
    with sqlite3.connect("peer.sqlite") as database:
        database.execute(f"create table {name} ({', '.join(table.columns)})")
        marks = ", ".join("?" for _ in table.columns)
        database.executemany(f"insert into {name} values ({marks})", table.cast({"sample_date": pl.String}).iter_rows())


def main(plan_path: str, path: str, sink: str) -> None:
    plan: Plan = json.loads(Path(plan_path).read_text(encoding="utf-8"))
    results = read_results(path, plan)
    copies = results.filter(is_in_range(plan)).group_by(*SERIES, "sample_date", "value")
    distinct = copies.agg(pl.col("source_row").min(), copies=pl.len()).collect().lazy()
    accepted, rejected, gaps = pl.collect_all([flag_outliers(distinct), results.filter(~is_in_range(plan)), find_gaps(distinct)])
    for name, table in {"measurements": accepted, "rejected_rows": rejected, "gaps": gaps}.items():
        store(name, table, sink)
    print(accepted.height, rejected.height, accepted["is_outlier"].sum(), gaps.height)


if __name__ == "__main__":
    main(*sys.argv[1:])
