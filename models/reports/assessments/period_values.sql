{{ config(materialized='ephemeral') }}
-- The sample values of each period under an objective for a statistic. A rolling window ends on each sampled day.
-- A value carries its own bounds only where they come from a formula.
with held as (
    {{ held_to_objectives('reports.sample_values', is_whole_day="results.basis = 'logger day'") }}
),

dated as materialized (
    select
        location_id,
        objective_id,
        sample_date,
        date_precision,
        censor,
        -- One zero would make a geometric mean zero, whatever the other values are.
        objective_statistic = 'geometric_mean' and lowest_possible(value, censor) <= 0 as is_zero,
        case when objectives.unit like 'count%' then {{ var('zero_count_in_geometric_mean') }} end as zero_count,
        case
            when is_zero and censor is null then coalesce(zero_count, 'infinity'::double)
            else highest_possible(value, censor)
        end as high,
        case when is_zero then least(coalesce(zero_count, 0), high) else lowest_possible(value, censor) end as low,
        case when formula_steps is not null then held.objective_min end as objective_min,
        case when formula_steps is not null then held.objective_max end as objective_max,
        case when formula_steps is not null then strict_min end as strict_min,
        case when formula_steps is not null then strict_max end as strict_max,
        period,
        try_cast(split_part(period, ' ', 1) as integer) as window_days,
        -- A result dated only by month can't be placed in a window that is shorter than a month.
        coalesce(window_days, case period when 'month' then 31 else 366 end)
            < case date_precision when 'year' then 365 when 'month' then 31 else 1 end as is_too_coarse,
        (sample_date - date '0001-01-01') // window_days as block
    from held
    inner join trusted.objectives as objectives using (objective_id)
    where objective_statistic is not null and is_typical(held.statistic)
),

-- A window reaches into two blocks of its own length at most, so it need not be compared with the whole record.
windows as (
    select location_id, objective_id, sample_date as to_date, unnest([block - 1, block]) as block
    from (select distinct location_id, objective_id, sample_date, block from dated where not is_too_coarse)
    where block is not null
)

select dated.*, to_date - window_days + 1 as from_date, to_date
from dated
inner join windows using (location_id, objective_id, block)
where not is_too_coarse and to_date - sample_date between 0 and window_days - 1

union all

select
    *,
    period_start(case when is_too_coarse then date_precision::varchar else period end, sample_date),
    period_end(case when is_too_coarse then date_precision::varchar else period end, sample_date)
from dated
where window_days is null or is_too_coarse
