-- The places that have an accepted result.
select distinct location_id, location
from cleaned.location_spellings
where location_id in (select location_id from trusted.measurements)
order by location
