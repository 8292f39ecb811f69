-- One value for each location, parameter and month: the median of its usable results, with a < or > taken at its limit.
-- A non-detect with no stated limit sorts below every concentration, and is never averaged. Derived results
-- that are ranges make the median one, from floor_value up.
{% set month = 'location_id, parameter_id, month_date' %}
with results as not materialized (
    select *, date_trunc('month', sample_date)::date as month_date
    from reports.results
    anti join (from trusted.entries where not is_typical(statistic)) using (entry_id)
    where is_usable and date_precision <> 'year' and (value is not null or censor = '<')
),

months as (
    select
        {{ month }},
        list_sort(list(coalesce(value, '-infinity'))) as sorted,
        max(case when censor = '<' and floor_value is null then value end) as highest_less_than,
        min(case when censor = '>' then value end) as lowest_greater_than
    from results
    group by all
),

floors as (
    select
        {{ month }},
        median_of(list_sort(list(coalesce(floor_value, lowest_possible(value, censor))))) as lowest_median
    from results
    where parameter_id in (select parameter_id from results where floor_value is not null)
    group by all
    having count(floor_value) > 0
),

middles as (
    select
        *,
        len(sorted)::integer as results,
        finite(sorted[(results + 1) // 2]) as lower_middle,
        finite(sorted[results // 2 + 1]) as upper_middle,
        -- Without its floating-point error, (0.1 + 0.2) / 2 ties with 0.15.
        case when lower_middle < upper_middle then tidy_number((lower_middle + upper_middle) / 2) else upper_middle end
            as value,
        case when lowest_median < median_of(sorted) then nullif(tidy_number(lowest_median), 0) end as floor_value
    from months
    left join floors using ({{ month }})
)

select
    location_id,
    parameter_id,
    month_date,
    value,
    case
        when value is null or value <= highest_less_than or floor_value is not null then '<'
        when value >= lowest_greater_than then '>'
    end as censor,
    results,
    locations.location,
    parameters.parameter_code,
    floor_value
from middles
left join trusted.locations as locations using (location_id)
left join reports.parameters as parameters using (parameter_id)
-- Medians of a series take far less memory when its rows lie together.
order by location_id, parameter_id, month_date
