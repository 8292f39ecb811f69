{{ config(materialized='ephemeral') }}
-- The detected values, other than suspected fills, of parameters whose unit has a sibling a thousand times smaller.
with shiftable as (
    select reading_key, parameter_id, value
    from cleaned.readings
    anti join cleaned.suspected_fills using (file_id, parameter_id, value)
    where censor is null
        and value > 0
        and parameter_id in (select parameter_id from seeds.known_parameters where regexp_matches(unit, 'g/L|S/cm'))
)

select samples.location_id, shiftable.parameter_id, shiftable.value
from cleaned.first_results
inner join shiftable using (reading_key)
inner join cleaned.samples as samples using (row_key)
