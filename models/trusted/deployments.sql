-- Each sensor's record in each logger file.
with intervals as (
    select deployment_id, quantile_disc(interval_seconds, 0.5) as interval_seconds
    from cleaned.logger_readings
    group by deployment_id
)

select
    deployment_id,
    places.location_id,
    parameters.parameter_id,
    deployments.depth_m,
    deployments.fraction,
    deployments.statistic,
    deployments.source_file,
    deployments.source_sheet,
    deployments.source_column,
    intervals.interval_seconds
from cleaned.logger_deployments as deployments
inner join intervals using (deployment_id)
inner join staging.places as places using (location)
inner join staging.parameters as parameters using (parameter_code)
order by deployment_id
