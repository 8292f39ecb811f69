-- Each unbroken run of a logger's readings that await review for one doubt. Time out of water is one for all sensors.
with doubted as (
    select
        deployments.* exclude (parameter_id, source_column),
        case when doubt <> 'out_of_water' then deployments.parameter_id end as parameter_id,
        case when doubt <> 'out_of_water' then deployments.source_column end as source_column,
        doubt,
        explanation,
        sample_date + sample_time as read_at,
        reading_number - 1 = lag(reading_number) over (partition by deployment_id, doubt order by reading_number)
            as follows_another
    from trusted.measurements as measurements
    inner join trusted.findings as findings on measurements.result_id = findings.result_id and doubt = findings.code
    inner join trusted.deployments as deployments using (deployment_id)
    where not is_usable and measurements.deployment_id is not null
),

{% set sensor = 'location_id, parameter_id, depth_m, source_file, source_column, doubt' %}
moments as (
    select
        {{ sensor }},
        read_at,
        min(explanation) as explanation,
        count(*) as results,
        count(*) filter (bool_or(follows_another) is not true)
            over (partition by {{ sensor }} order by read_at) as episode
    from doubted
    group by {{ sensor }}, read_at
),

episodes as (
    select
        {{ sensor }},
        min(read_at) as from_at,
        max(read_at) as to_at,
        sum(results)::bigint as results,
        arg_min(explanation, read_at) as explanation
    from moments
    group by {{ sensor }}, episode
)

select locations.location, parameters.parameter_code, episodes.*
from episodes
inner join trusted.locations as locations using (location_id)
left join trusted.parameters as parameters using (parameter_id)
order by location, from_at, parameter_code, depth_m, source_file, source_column, doubt
