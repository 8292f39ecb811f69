-- The results that await review: the doubted and the out of range that nobody has decided on.
with findings as not materialized (
    select * from trusted.findings where is_open and verdict <> 'flag'
),

doubts as (
    select
        result_id,
        min(position) as position,
        bool_or(verdict = 'rejection') as is_out_of_range,
        bool_and(code in ('conflicting_values', 'replicates_disagree')) as is_only_contested
    from findings
    group by result_id
),

-- A value is rejected before copies are looked for, so the copies of an impossible one are dropped here.
impossible_copies as (
    select result_id
    from staging.versions
    where differences is null and other_result_id in (select result_id from doubts where is_out_of_range)
    union all
    select result_id
    from cleaned.all_results
    where result_id in (select result_id from doubts where is_out_of_range)
    qualify row_number() over (
        partition by location, sampled_at, depth_m, sample_id, sample_kind, parameter_code, value order by read_order
    ) > 1
),

results as materialized (
    select
        location, parameter_code, sample_date, date_precision, sample_time, depth_m, fraction, statistic, value, censor,
        doubt, result_id, row_id, entry_id, pair_id, is_only_contested
    from cleaned.all_results
    inner join (from doubts anti join impossible_copies using (result_id)) using (result_id)
    inner join (select position, min(code) as doubt from findings group by position) using (position)
    left join cleaned.pairs using (result_id)
    where value is not null or censor is not null
),

-- Where a pair's only fault is that they disagree, one of them must stand.
contests as (
    select pair_id, count(*) as rivals
    from results
    where pair_id is not null
    group by pair_id
    having bool_and(is_only_contested) and rivals > 1
)

select
    places.location_id,
    location,
    parameters.parameter_id,
    parameter_code,
    results.* exclude (location, parameter_code, is_only_contested),
    contests.rivals,
    logged.deployment_id,
    logged.reading_number
from results
inner join staging.places as places using (location)
inner join staging.parameters as parameters using (parameter_code)
left join contests using (pair_id)
left join cleaned.logger_readings as logged using (result_id)
