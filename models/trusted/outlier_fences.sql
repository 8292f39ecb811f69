-- The fences that set is_outlier.
select
    places.location_id,
    parameters.parameter_id,
    fences.is_log_scale,
    fences.value_count,
    fences.lower_quartile,
    fences.upper_quartile,
    fences.lower_fence,
    fences.upper_fence
from cleaned.fences as fences
inner join staging.parameters as parameters using (parameter_code)
left join staging.places as places using (location)
