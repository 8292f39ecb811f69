{{ config(materialized='ephemeral') }}
-- The verdict of each period under an objective for a statistic. The statistic is taken twice, with every < and > at
-- its lowest and at its highest, and the objective is met or failed only if both agree.
-- A bound that is a formula is averaged over the same results.
{% set bounds = ['objective_min', 'objective_max', 'strict_min', 'strict_max'] %}
with periods as (
    select
        location_id,
        objective_id,
        coalesce(from_date, min(sample_date)) as from_date,
        coalesce(to_date, max(sample_date)) as to_date,
        count(*) as results,
        count(*) filter (censor = '<') as non_detects,
        list_sort(list(low)) as lows,
        list_sort(list(high)) as highs,
        {%- for bound in bounds %}
        list_avg(list_sort(list({{ bound }}) filter ({{ bound }} is not null))) as {{ bound }},
        {%- endfor %}
        is_too_coarse
    from reports.period_values as period_values
    group by location_id, objective_id, period_values.from_date, period_values.to_date, is_too_coarse
),

statistics as (
    select
        periods.* exclude (lows, highs, {{ bounds | join(', ') }}),
        coalesce(objectives.objective_min, periods.objective_min) as objective_min,
        coalesce(objectives.objective_max, periods.objective_max) as objective_max,
        coalesce(objectives.objective_min, periods.strict_min) as strict_min,
        coalesce(objectives.objective_max, periods.strict_max) as strict_max,
        statistic_of(lows, objectives.statistic) as value_low,
        -- A mean with an infinity in it is not a number.
        coalesce(finite(statistic_of(highs, objectives.statistic)), 'infinity') as value_high
    from periods
    inner join trusted.objectives as objectives using (objective_id)
)

select
    * exclude (strict_min, strict_max, is_too_coarse),
    case
        when is_too_coarse or value_low is null then 'cannot judge'
        when is_over(value_low, objective_max) or is_under(value_high, objective_min) then 'failed'
        when is_over(value_high, strict_max) or is_under(value_low, strict_min) then 'cannot judge'
        else 'met'
    end as verdict
from statistics
