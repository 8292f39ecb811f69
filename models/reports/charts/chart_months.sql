{{ config(materialized='view') }}

-- Each location's measured monthly medians, and with no location, the spread of those over all locations.
with measured as not materialized (
    select * from reports.monthly_series where not is_estimated and value is not null
),

months as (
    select locations.location, measured.parameter_id, measured.month_date, measured.value, measured.results
    from measured
    inner join trusted.locations as locations using (location_id)

    union all by name

    select
        parameter_id,
        month_date,
        median(value) as value,
        quantile_cont(value, 0.1) as low,
        quantile_cont(value, 0.9) as high,
        count(*) as locations
    from measured
    group by parameter_id, month_date
)

select
    months.location,
    parameters.parameter_code,
    parameters.parameter_name,
    parameters.unit,
    months.month_date,
    last_day(months.month_date) as month_end,
    months.value,
    months.results,
    months.low,
    months.high,
    months.locations
from months
inner join reports.chart_parameters as parameters using (parameter_id)
