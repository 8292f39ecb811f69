{{ config(materialized='view') }}

-- Faults in the files as they arrived, before anything was rejected or removed. A result can count in several rows.
with raw_results as not materialized (
    select samples.* exclude (reason), readings.parameter_id, readings.finding_key, readings.value, readings.censor
    from cleaned.results
    inner join cleaned.samples as samples using (row_key)
    inner join cleaned.readings as readings using (reading_key)
),

row_contents as (
    select hash(location_id, sample_date, sample_time, depth_m, depth_name, sample_id, sum(hash(finding_key))) as contents
    from raw_results
    group by row_key, location_id, sample_date, sample_time, depth_m, depth_name, sample_id
),

fences as (
    select
        parameter_id,
        quantile_cont(value, 0.25) as q1,
        quantile_cont(value, 0.75) as q3,
        {{ var('iqr_multiplier') }} * (q3 - q1) as reach
    from raw_results
    where censor is null
    group by parameter_id
),

location_steps as (
    select date_diff('month', lag(month_date) over (partition by location_id order by month_date), month_date) as months
    from (
        select distinct location_id, date_trunc('month', sample_date) as month_date
        from cleaned.samples
        where reason is null and date_precision <> 'year'
    )
),

checks (position, check_name, description, found, checked) as (
    select 1, 'missing values', 'Results that are blank or NA', sum(results) filter (is_blank), sum(results)
    from cleaned.readings

    union all
    select 2, 'duplicate rows', 'Rows that repeat an earlier row', count(*) - count(distinct contents), count(*)
    from row_contents

    union all
    select 3, 'missing locations', 'Rows that name no location', count(*) filter (reason = 'missing_location'), count(*)
    from cleaned.samples

    union all
    select 4, 'invalid dates', 'Rows with no date or an impossible one', count(*) filter (reason in ('missing_date', 'invalid_date')), count(*)
    from cleaned.samples

    union all
    select 5, 'not numbers', 'Results that are text', sum(results) filter (reason = 'invalid_number'), sum(results)
    from cleaned.readings

    union all
    select 6, 'out of range', 'Values outside their parameter''s range', sum(results) filter (reason = 'out_of_range'), sum(results)
    from cleaned.readings
    where value is not null

    union all
    select 7, 'negative values', 'Concentrations below zero', sum(results) filter (value < 0), sum(results)
    from cleaned.readings
    inner join seeds.known_parameters using (parameter_id)
    where value is not null and is_concentration

    union all
    select
        8, 'outliers', 'Values outside their parameter''s fences, pooled over all locations',
        sum(results) filter (q3 > q1 and (is_under(value, q1 - reach) or is_over(value, q3 + reach))), sum(results)
    from cleaned.readings
    inner join fences using (parameter_id)
    where value is not null and censor is null

    union all
    select
        9, 'repeats', 'Further results for one location, date and parameter',
        count(*) - count(distinct (location_id, sample_date, parameter_id)), count(*)
    from raw_results
    where location_id is not null and sample_date is not null and parameter_id is not null

    union all
    select 10, 'gaps', 'Runs of months in which a location has no sample', count(*) filter (months > 1), count(months)
    from location_steps
)

select position, check_name, coalesce(found, 0)::bigint as found, coalesce(checked, 0)::bigint as checked, description
from checks
order by position
