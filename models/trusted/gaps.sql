-- Runs of months with no result, between two results of one location and parameter.
-- A blank, or a result dated only by its year, does not close a gap.
with series as (
    select location_id, parameter_id, list_sort(list(month_index(sample_date))) as months
    from trusted.measurements
    where date_precision <> 'year' and (value is not null or censor is not null)
    group by location_id, parameter_id
),

neighbours as (
    select location_id, parameter_id, unnest(months[:-2]) as earlier_month, unnest(months[2:]) as later_month
    from series
),

steps as materialized (
    select *, later_month - earlier_month as step_months
    from neighbours
    where later_month > earlier_month
),

usual as (
    select location_id, parameter_id, median(step_months) as usual_interval_months
    from steps
    group by location_id, parameter_id
)

select
    location_id,
    parameter_id,
    month_start(earlier_month + 1) as from_date,
    month_start(later_month - 1) as to_date,
    step_months - 1 as missing_months,
    missing_months <= {{ var('small_gap_months') }} as is_small,
    usual_interval_months
from steps
inner join usual using (location_id, parameter_id)
where step_months > 1
