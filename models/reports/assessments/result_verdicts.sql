{{ config(materialized='ephemeral') }}
-- The verdict of each period under an objective for single results: one failed test fails it.
-- Its value is the highest result, unless the lowest is the one that matters.
with tests as (
    select
        tests.*,
        -- A result dated only by year belongs to no one month.
        case when period = 'month' and date_precision = 'year' then 'year' else period end as own_period
    from reports.objective_tests as tests
    inner join trusted.objectives using (objective_id)
),

periods as (
    select
        location_id,
        objective_id,
        coalesce(period_start(own_period, min(sample_date)), min(sample_date)) as from_date,
        coalesce(period_end(own_period, min(sample_date)), max(sample_date)) as to_date,
        count_if(is_usable)::bigint as results,
        count(case when is_usable and censor = '<' then 1 end) as non_detects,
        count_if(outcome = 'failed')::bigint as failed_results,
        count_if(outcome = 'passed') as passed_results,
        min(case when is_usable then lowest_possible(min_value, censor) end) as lowest_low,
        min(case when is_usable then highest_possible(min_value, censor) end) as lowest_high,
        max(case when is_usable then lowest_possible(max_value, censor) end) as highest_low,
        max(case when is_usable then highest_possible(max_value, censor) end) as highest_high,
        count(objective_max) = 0 or (
            bool_or(outcome = 'failed' and min_value <= objective_min)
            and not coalesce(bool_or(outcome = 'failed' and max_value >= objective_max), false)
        ) as is_lowest_shown
    from tests
    group by location_id, objective_id, own_period, period_start(own_period, sample_date)
)

select
    location_id,
    objective_id,
    from_date,
    to_date,
    results,
    non_detects,
    failed_results,
    case when is_lowest_shown then lowest_low else highest_low end as value_low,
    case when is_lowest_shown then lowest_high else highest_high end as value_high,
    case
        when failed_results > 0 then 'failed'
        when passed_results = results then 'met'
        else 'cannot judge'
    end as verdict
from periods
