-- Runs of months with no result, between two results of one location and parameter.
-- A blank, or a result dated only by its year, does not close a gap.
with sampled_months as (
    select distinct location_id, parameter_id, month_index(sample_date) as month_index
    from trusted.measurements
    where date_precision <> 'year' and (value is not null or censor is not null)
),

series as (
    select location_id, parameter_id, list_sort(list(month_index)) as months
    from sampled_months
    group by location_id, parameter_id
),

steps as (
    select
        location_id,
        parameter_id,
        list_transform(months[2:], lambda later_month, i: later_month - months[i]) as intervals,
        list_median(intervals) as usual_interval_months,
        unnest(months[2:]) as next_month,
        unnest(intervals) - 1 as missing_months
    from series
)

select
    location_id,
    parameter_id,
    month_start(next_month - missing_months) as from_date,
    month_start(next_month - 1) as to_date,
    missing_months,
    missing_months <= {{ var('small_gap_months') }} as is_small,
    usual_interval_months
from steps
where missing_months > 0
