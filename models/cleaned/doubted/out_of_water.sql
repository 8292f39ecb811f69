-- Doubts all that a logger reads while its conductivity is next to nothing, as it is in air.
-- It must also be far below the deployment's own level, so that very soft water is not taken for air.
with conductivities as not materialized (
    select *
    from cleaned.logger_readings
    inner join cleaned.logger_deployments using (deployment_id)
    inner join seeds.logger_checks using (parameter_code)
    where dry_below is not null
),

levels as (
    select deployment_id, quantile_disc(value, 0.9) as wet_level
    from conductivities
    group by deployment_id
),

dry_times as (
    select distinct source_file, source_sheet, location, depth_m, sampled_at
    from conductivities
    inner join levels using (deployment_id)
    where value < dry_below and value < {{ var('max_dry_share') }} * wet_level
)

select distinct
    readings.result_id,
    'out_of_water' as doubt,
    'Out of water: the conductivity is next to nothing' as explanation
from cleaned.logger_readings as readings
inner join cleaned.logger_deployments as deployments using (deployment_id)
inner join dry_times
    on readings.sampled_at = dry_times.sampled_at
    and {{ same('deployments', 'dry_times', ['source_file', 'source_sheet', 'location']) }}
where dry_times.depth_m is null or dry_times.depth_m = deployments.depth_m
