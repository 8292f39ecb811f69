{{ config(materialized='view') }}

-- What the location page plots: results that have a value, and the estimates of approved gaps.
select
    location,
    parameter_code,
    sample_date,
    sample_date + coalesce(sample_time, time '00:00') as sampled_at,
    sampled,
    status,
    value,
    source_file,
    source_sheet,
    source_row,
    raw_value
from reports.chart_results
where value is not null

union all by name

select
    locations.location,
    parameters.parameter_code,
    series.month_date as sample_date,
    series.month_date::timestamp as sampled_at,
    strftime(series.month_date, '%Y-%m') as sampled,
    'Estimate' as status,
    series.value
from reports.monthly_series as series
inner join trusted.locations as locations using (location_id)
inner join trusted.parameters as parameters using (parameter_id)
where series.is_estimated
