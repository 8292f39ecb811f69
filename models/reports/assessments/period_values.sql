{{ config(materialized='ephemeral') }}
-- The values of each period under an objective for a statistic: those that are usable, and those that await review.
-- A value carries its own bounds only where they come from a formula.
with all_values as (
    select *, true as is_usable from reports.sample_values
    union all by name
    select *, false as is_usable from reports.open_values
),

held as (
    {{ held_to_objectives('all_values', is_whole_day="results.basis = 'logger day'") }}
),

-- In a log-normal percentile, a count of zero is taken at its detection limit.
zero_limits as (
    select result_id, coalesce(detection_limit, reporting_limit) as its_limit
    from trusted.entries as entries
    inner join (
        select result_id, entry_id from trusted.measurements where is_usable
        union all
        select result_id, entry_id from trusted.open_results
    ) using (entry_id)
    where entries.value = 0 and entries.censor is null and its_limit > 0 and parameter_code in (
        select parameter_code from trusted.objectives where statistic like 'lognormal%' and unit like 'count%'
    )
),

dated as materialized (
    select
        location_id,
        objective_id,
        is_part,
        coalesce(pair_id, result_id) as sample_key,
        is_usable,
        rivals,
        open_input_id,
        basis is not distinct from 'logger day' as is_logged,
        pair_id is not null or is_logged as may_have_rivals,
        sample_date,
        date_precision,
        censor,
        is_estimated(objective_statistic) as is_estimated,
        coalesce(prescribed_value, floor_value, lowest_possible(value, censor)) as lowest,
        coalesce(prescribed_value, highest_possible(value, censor)) as highest,
        -- Zero has no logarithm. One would make a geometric mean zero, whatever the other values are.
        (objective_statistic = 'geometric_mean' or objective_statistic like 'lognormal%') and lowest <= 0 as is_zero,
        coalesce(
            case when objective_statistic like 'lognormal%' then zero_limits.its_limit end,
            case when objectives.unit like 'count%' then {{ var('zero_count_in_geometric_mean') }} end
        ) as zero_as,
        case
            when is_zero and (censor is null or prescribed_value is not null) then coalesce(zero_as, 'infinity'::double)
            else highest
        end as high,
        case when is_zero then least(coalesce(zero_as, 0), high) else lowest end as low,
        case when formula_steps is not null then held.objective_min end as objective_min,
        case when formula_steps is not null then held.objective_max end as objective_max,
        case when formula_steps is not null then strict_min end as strict_min,
        case when formula_steps is not null then strict_max end as strict_max,
        min_results,
        try_cast(split_part(period, ' days', 1) as integer) as window_days,
        -- A result dated only by month can't be placed in a window that is shorter than a month.
        coalesce(window_days, case period when 'month' then 31 else 366 end)
            < case date_precision when 'year' then 365 when 'month' then 31 else 1 end as is_too_coarse,
        case when is_too_coarse then date_precision::varchar else period end as own_period,
        (sample_date - date '0001-01-01') // window_days as block
    from held
    inner join trusted.objectives as objectives using (objective_id)
    left join zero_limits using (result_id)
    where objective_statistic is not null and is_typical(held.statistic)
),

-- A window is any run of days. What it holds changes only when a sampled day comes in, or goes out.
window_ends as (
    select distinct location_id, objective_id, is_part, window_days,
        unnest([sample_date, sample_date + window_days]) as to_date
    from dated
    where window_days is not null and not is_too_coarse
),

-- It reaches into two blocks of its own length at most, so it need not be compared with the whole record.
windows as (
    select * exclude (window_days), (to_date - date '0001-01-01') // window_days - unnest([0, 1]) as block
    from window_ends
),

window_values as (
    select
        dated.*,
        to_date - window_days + 1 as from_date,
        to_date,
        false as is_earlier,
        count(*) filter (is_usable) over (partition by location_id, objective_id, is_part, to_date) as usable_results
    from dated
    inner join windows using (location_id, objective_id, is_part, block)
    where not is_too_coarse and to_date - sample_date between 0 and window_days - 1
)

-- The first and last windows of a season are always short of results. A value is spare in one if it lies in another
-- that has enough.
select
    * exclude (usable_results),
    usable_results < min_results and max(usable_results + (not is_usable)::integer)
        over (partition by location_id, objective_id, is_part, sample_key) >= min_results as is_spare
from window_values

union all

select *, false from ({{ in_calendar_periods('dated', 'sample_date', 'location_id, objective_id, is_part') }})
