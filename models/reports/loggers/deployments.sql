{{ config(materialized='view') }}
-- Each sensor's record in each logger file, and how much of it can be used.
with readings as (
    select
        deployment_id,
        min(sample_date + sample_time) as from_at,
        max(sample_date + sample_time) as to_at,
        count(*) as results,
        count(*) filter (not is_usable) as doubted_results
    from trusted.measurements
    where deployment_id is not null
    group by deployment_id
)

select
    location,
    parameter_code,
    depth_m,
    from_at,
    to_at,
    interval_seconds,
    results,
    doubted_results,
    source_file,
    source_column,
    location_id,
    parameter_id
from trusted.deployments
inner join readings using (deployment_id)
inner join trusted.locations using (location_id)
inner join trusted.parameters using (parameter_id)
order by location, from_at, parameter_code, depth_m, deployment_id
