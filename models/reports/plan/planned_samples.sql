-- Each period in which the plan asks for a result, up to the latest data, and whether it has one.
-- The latest data stand for the rest of their month, once that month is over. A period that is still running is
-- listed only if it has its result.
with record as (
    select min(first_date) as first_date, max(last_date) as last_date from reports.coverage
),

plans as (
    select
        plan.*,
        row_number() over (order by plan) as plan_id,
        coalesce(from_date, {{ plan_period_start('coalesce(places.first_date, record.first_date)') }}) as first_day,
        if(every <> 'week' and last_day(last_date) < read_on, last_day(last_date), last_date) as due_by
    from trusted.sampling_plan as plan
    cross join record
    left join (select location, min(first_date) as first_date from reports.coverage group by location) as places
        using (location)
),

days as materialized (
    select plan_id, location, parameter_code, day, {{ plan_period_start('day') }} as period
    from (
        select *, unnest(generate_series(first_day, least(to_date, due_by + 366), interval 1 day))::date as day
        from plans
    )
    where list_contains(months, month(day))
),

-- A result that is dated only by month or year could be of any of its days.
results as (
    select location, parameter_code, first_day, last_day, is_usable, unnest(range(last_day - first_day + 1)) as step
    from (
        select distinct
            location_id,
            parameter_id,
            sample_date as first_day,
            last_day_of(sample_date, date_precision) as last_day,
            is_usable
        from (
            select * from reports.results where is_usable and (value is not null or censor is not null)
            union all by name
            select *, false as is_usable from reports.open_results
        )
        where location_id in (select location_id_of(location) from trusted.sampling_plan)
    )
    inner join trusted.locations using (location_id)
    inner join reports.parameters using (parameter_id)
),

periods as materialized (
    select plan_id, period, min(day) as from_date, max(day) as to_date from days group by all
),

found as (
    select
        plan_id,
        period,
        min(case
            when first_day < from_date or last_day > to_date then 3 when not is_usable then 2 else 1
        end) as finding
    from days
    inner join periods using (plan_id, period)
    inner join results on days.location = results.location and day = first_day + step::integer
    where coalesce(days.parameter_code = results.parameter_code, true)
    group by all
)

select distinct
    location,
    parameter_code,
    every,
    periods.from_date,
    periods.to_date,
    {{ year_of('periods.from_date') }} as year,
    ['taken', 'awaits review', 'not dated closely', 'missed'][coalesce(finding, 4)] as status
from periods
inner join plans using (plan_id)
left join found using (plan_id, period)
where periods.to_date <= due_by or finding < 3
order by all
