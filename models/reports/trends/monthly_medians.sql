-- One value for each location, parameter and month: the median of its usable results, with a < or > taken at its limit.
with results as (
    select
        location_id,
        parameter_id,
        date_trunc('month', sample_date)::date as month_date,
        -- A non-detect with no stated limit sorts below every concentration.
        coalesce(value, 0) as value,
        censor
    from trusted.measurements
    where is_usable and date_precision <> 'year' and (value is not null or censor = '<')
),

months as materialized (
    select
        location_id,
        parameter_id,
        month_date,
        count(*)::integer as results,
        (min(value) + max(value)) / 2 as midpoint,
        max(if(censor = '<', value, null)) as highest_less_than,
        min(if(censor = '>', value, null)) as lowest_greater_than
    from results
    group by location_id, parameter_id, month_date
),

-- The median of one or two results is their midpoint, so only busier months need sorting.
-- A median in a window can spill to disk; one in a group by cannot.
busy_months as (
    select distinct
        location_id,
        parameter_id,
        month_date,
        median(value) over (partition by location_id, parameter_id, month_date) as middle_value
    from results
    semi join (select * from months where results > 2) using (location_id, parameter_id, month_date)
),

medians as (
    -- Twelve digits make (0.1 + 0.2) / 2 tie with 0.15.
    select months.*, if(results = 1, midpoint, round(coalesce(middle_value, midpoint), 12)) as median_value
    from months
    left join busy_months using (location_id, parameter_id, month_date)
)

select
    location_id,
    parameter_id,
    month_date,
    if(median_value = 0 and highest_less_than = 0, null, median_value) as value,
    case
        when not is_over(median_value, highest_less_than) then '<'
        when not is_under(median_value, lowest_greater_than) then '>'
    end as censor,
    results
from medians
