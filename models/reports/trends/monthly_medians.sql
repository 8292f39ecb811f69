-- One value for each location, parameter and month: the median of its usable results, with a < or > taken at its limit.
with results as not materialized (
    select location_id, parameter_id, date_trunc('month', sample_date)::date as month_date, value, censor
    from trusted.measurements
    where is_usable and date_precision <> 'year' and (value is not null or censor = '<')
        and not exists (
            from trusted.readings where readings.reading_id = measurements.reading_id and not is_typical(statistic)
        )
),

-- The median of one or two plain results is their midpoint, so only the other months need sorting.
months as materialized (
    select
        location_id,
        parameter_id,
        month_date,
        count(*)::integer as results,
        (min(value) + max(value)) / 2 as midpoint,
        count(*) <= 2 and count(censor) = 0 as is_simple
    from results
    group by location_id, parameter_id, month_date
),

-- A median in a window can spill to disk; one in a group by cannot.
other_months as (
    select distinct
        location_id,
        parameter_id,
        month_date,
        (count(*) over same_month)::integer as results,
        -- A non-detect with no stated limit sorts below every concentration.
        median(coalesce(value, 0)) over same_month as middle,
        max(if(censor = '<', coalesce(value, 0), null)) over same_month as highest_less_than,
        min(if(censor = '>', value, null)) over same_month as lowest_greater_than
    from results
    semi join (select * from months where not is_simple) using (location_id, parameter_id, month_date)
    window same_month as (partition by location_id, parameter_id, month_date)
),

-- Without its floating-point error, (0.1 + 0.2) / 2 ties with 0.15.
medians as (
    select
        location_id,
        parameter_id,
        month_date,
        if(results = 1, midpoint, tidy_number(midpoint)) as value,
        null::varchar as censor,
        results
    from months
    where is_simple
    union all
    select
        location_id,
        parameter_id,
        month_date,
        if(middle = 0 and highest_less_than = 0, null, tidy_number(middle)),
        case when middle <= highest_less_than then '<' when middle >= lowest_greater_than then '>' end,
        results
    from other_months
)

select medians.*, locations.location, parameters.parameter_code
from medians
left join trusted.locations as locations using (location_id)
left join trusted.parameters as parameters using (parameter_id)
