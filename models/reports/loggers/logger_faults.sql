{{ config(materialized='view') }}
-- What is wrong with each logger's record: the episodes that await review, and the gaps.
select
    location,
    parameter_code,
    depth_m,
    doubt as fault,
    from_at,
    to_at,
    results,
    explanation,
    location_id,
    parameter_id
from reports.logger_episodes

union all

select
    location,
    parameter_code,
    depth_m,
    'gap',
    from_at,
    to_at,
    missing_readings,
    'Gap: no accepted reading for ' || (to_at - from_at + to_seconds(interval_seconds)),
    location_id,
    parameter_id
from trusted.logger_gaps
inner join trusted.locations using (location_id)
inner join trusted.parameters using (parameter_id)

order by location, from_at, parameter_code, depth_m, fault
